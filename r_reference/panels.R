# Describes what a plot draws, panel by panel, from the device's display list.

# Each entry is a graphics routine's name and the arguments that it was given.
drawing_calls <- function(evaluate) {
  pdf(NULL)
  dev.control("enable")
  hooks <- getHook("before.plot.new")
  on.exit({ dev.off(); setHook("before.plot.new", hooks, "replace") })
  entries <- list()
  keep_page <- function() entries <<- c(entries, as.list(recordPlot()[[1]]))
  setHook("before.plot.new", function() if (par("page")) keep_page())
  evaluate()
  keep_page()
  calls <- lapply(entries, function(entry) as.list(entry[[2]]))
  lapply(Filter(function(call) is.list(call[[1]]), calls),
         function(call) list(routine = call[[1]]$name, given = call[-1]))
}

places <- function(x, y) {
  drawn <- is.finite(x) & is.finite(y)
  list(x = I(signif(unname(x[drawn]), 9)), y = I(signif(unname(y[drawn]), 9)))
}

with_call <- function(panel, routine, given) {
  add <- function(part, ...) panel[[part]] <<- c(panel[[part]], list(...))
  name <- function(part, text) if (is.character(text) && nzchar(text)) panel[[part]] <<- text
  switch(routine,
    C_plot_window = panel$limits <- places(given[[1]], given[[2]]),
    C_plotXY = {
      shape <- places(given[[1]]$x, given[[1]]$y)
      type <- given[[2]]
      has_symbol <- !all(is.na(given[[3]]))
      if (length(shape$x) && type %in% c("p", "b", "o", "h") && has_symbol) add("points", shape)
      if (length(shape$x) && type %in% c("l", "b", "o", "s", "S")) add("lines", shape)
    },
    C_abline = {
      if (!is.null(given[[1]])) add("sloped", I(unname(c(given[[1]], given[[2]]))))
      for (height in given[[3]]) add("sloped", I(c(height, 0)))
      for (at in given[[4]]) add("vertical", at)
    },
    C_rect = add("corners", places(given[[3]], given[[4]])),
    C_polygon = add("corners", places(given[[1]], given[[2]])),
    C_text = for (text in as.character(given[[2]])) add("texts", text),
    C_title = { name("main", given[[1]]); name("xlab", given[[3]]); name("ylab", given[[4]]) },
    C_mtext = if (given[[2]] == 3 && !given[[4]]) name("caption", given[[1]]),
    C_axis = if (given[[1]] == 1 && is.character(given[[3]])) {
      at <- given[[2]]
      panel$ticks <- list(at = I(at[is.finite(at)]), texts = I(given[[3]][is.finite(at)]))
    }
  )
  panel
}

describe_panels <- function(evaluate) {
  panels <- list()
  for (call in drawing_calls(evaluate)) {
    if (call$routine == "C_plot_new") panels <- c(panels, list(list()))
    last <- length(panels)
    if (last) panels[[last]] <- with_call(panels[[last]], call$routine, call$given)
  }
  # A panel that R leaves out is an empty frame.
  Filter(function(panel) !is.null(panel$limits), panels)
}
