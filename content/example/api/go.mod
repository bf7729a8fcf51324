module example.com/harbor/api

go 1.24
