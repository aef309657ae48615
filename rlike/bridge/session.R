# R's side of the bridge. The value of this file is the one function that Python calls.

# Evaluate `work` in UTF-8 and under `settings`, and collect what R has to say about it.
contained <- function(settings, work) {
  saved <- options(c(settings, list(
    useFancyQuotes = TRUE, show.coef.Pvalues = TRUE, max.print = .Machine$integer.max
  )))
  on.exit(options(saved))
  if (!l10n_info()[["UTF-8"]]) {
    characters <- Sys.getlocale("LC_CTYPE")
    on.exit(Sys.setlocale("LC_CTYPE", characters), add = TRUE)
    for (locale in c("C.UTF-8", "en_US.UTF-8")) {
      if (!l10n_info()[["UTF-8"]]) suppressWarnings(Sys.setlocale("LC_CTYPE", locale))
    }
  }
  said <- failure <- character()
  value <- tryCatch(
    withCallingHandlers(
      work,
      warning = function(w) {
        said <<- union(said, conditionMessage(w))
        invokeRestart("muffleWarning")
      },
      message = function(m) invokeRestart("muffleMessage")
    ),
    error = function(e) {
      failure <<- conditionMessage(e)
      NULL
    }
  )
  list(
    value = value, warnings = enc2utf8(said), error = enc2utf8(failure),
    overflowed = gettext("NAs produced by integer overflow", domain = "R") %in% said,
    version = R.version.string
  )
}

# The fit, with `cells` as the variables .cells1, .cells2 and so on. Functions are found in
# stats and base before the global environment, so the user's own cannot stand in for them.
refit <- function(code, cells) {
  names(cells) <- sprintf(".cells%d", seq_along(cells))
  home <- list2env(cells, parent = asNamespace("stats"))
  on.exit(rm(list = names(cells), envir = home))
  eval(parse(text = code, keep.source = FALSE, encoding = "UTF-8")[[1]], home)
}

# Every number is a vector that runs through the responses, one after another.
answers <- function(fit) {
  printed <- summary(fit)
  text <- utils::capture.output(print(printed))
  # Rows are compared as they were fitted, without the places that na.exclude keeps.
  fit$na.action <- NULL
  class(fit) <- setdiff(class(fit), c("maov", "aov"))
  is_glm <- inherits(fit, "glm")
  summaries <- if (inherits(fit, "mlm")) summary(fit) else list(summary(fit))
  each <- function(part) as.double(unlist(lapply(summaries, part), use.names = FALSE))
  pull <- influence(fit, do.coef = FALSE)
  numbers <- list(
    "coefficients" = fit$coefficients,
    "standard errors" = each(function(s) s$coefficients[, 2]),
    "p-values" = each(function(s) s$coefficients[, 4]),
    "sigma" = each(function(s) s$sigma),
    "R-squared" = each(function(s) c(s$r.squared, s$adj.r.squared)),
    "deviances" = if (is_glm) c(fit$deviance, fit$null.deviance),
    "AIC" = fit$aic,
    "fitted values" = fit$fitted.values,
    "hatvalues" = hatvalues(fit, pull),
    "rstandard" = rstandard(fit, pull),
    "rstudent" = rstudent(fit, pull),
    "Cook's distance" = cooks.distance(fit, pull),
    "residuals" = if (is_glm) fit$y - fit$fitted.values else fit$residuals,
    "unscaled errors" = each(function(s) sqrt(diag(s$cov.unscaled))),
    "column norms" = if (fit$rank) sqrt(colSums(qr.R(fit$qr)^2))[seq_len(fit$rank)],
    "printed" = c(
      each(function(s) c(
        s$coefficients[, 1:3], s$sigma, s$r.squared, s$adj.r.squared, s$fstatistic[1],
        s$deviance, s$null.deviance, s$aic, s$dispersion,
        if (!is_glm) if (fit$df.residual > 5) quantile(s$residuals, na.rm = TRUE) else s$residuals
      )),
      if (inherits(printed, "summary.aov")) {
        unlist(lapply(printed, function(table) table[!names(table) %in% c("Df", "Pr(>F)")]))
      }
    )
  )
  list(
    numbers = lapply(numbers, function(x) as.double(unname(x))),
    text = enc2utf8(text),
    coefficients = enc2utf8(as.character(rownames(as.matrix(
      if (length(fit$coefficients)) fit$coefficients else double()
    )))),
    rows = attr(fit$model, "row.names")
  )
}

function(code, cells, settings, wants_answers) {
  contained(eval(str2lang(settings)), {
    fit <- refit(code, cells)
    list(fit = fit, levels = fit$xlevels, answers = if (wants_answers) answers(fit))
  })
}
