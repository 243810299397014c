module github.com/wbtap/wbtap

go 1.26
