module pairbatch

go 1.19
