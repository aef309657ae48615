# A difference of dates stays in days, whatever is then done with it.
days <- as.Date(c("2020-03-01", "2021-12-31", NA))
diff(days)
(days[2] - days[1]) / 365.25
as.numeric((days[2] - days[1]) / 7)
round((days[2] - days[1]) / 9)
as.numeric(mean(diff(days[1] + c(0, 1, 3))))
class(days[1] + 0.5)
days + 0.5
for (day in days[1:2]) print(day)

d <- data.frame(born = days[1] + c(0, 10, 45), seen = days[2] + c(0, 100, 7), y = c(1, 3, 2))
d$gap <- d$seen - d$born
d
d$age <- d$gap / 365.25
coef(lm(y ~ age, d))
