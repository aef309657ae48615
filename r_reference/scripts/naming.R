# A tag is numbered only if several elements lie directly under it.
unlist(list(a = list(b = 1, 2)))
unlist(list(a = list(b = list(1, c = 2), 3)))
unlist(list(a = list(b = 1:2, 3, list(4, c = 5))))
c(a = c(b = 1, 2))

# Repeated rows get a suffix.
rownames(cars[c(3, 3, 10, 3, 10), ])
rownames(cars[c(3, 3, 10), ][c(1, 1, 2, 2), ])
rownames(cars[rep(7, 14), ])
rownames(mtcars[c(1, 2, 1), ])
resid(lm(dist ~ speed, cars[c(5, 5, 20, 31, 20), ]))
as.matrix(cars[1:2, ])
