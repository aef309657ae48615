# Time jobs in R, as timer.py does in Python: `Rscript timer.R FOLDER`.

local({
  folder <- commandArgs(TRUE)[1]
  read <- function(name) jsonlite::read_json(file.path(folder, name))
  run <- function(code) eval(parse(text = code), globalenv())
  now <- function() as.numeric(Sys.time())

  load_column <- function(column) {
    path <- file.path(folder, paste0(column$name, ".bin"))
    values <- readBin(path, "double", file.size(path) / 8, endian = "little")
    levels <- unlist(column$levels)
    if (is.null(levels)) values else if (column$is_text) levels[values + 1] else factor(levels[values + 1], levels)
  }

  measure <- function(job) {
    start <- now()
    run(job$prepare)
    # R caches no result, so it is prepared afresh only where cold processor caches would matter.
    is_quick <- now() - start < 0.05
    code <- parse(text = job$code)[[1]]
    before <- sum(gc(reset = TRUE)[, 2])
    times <- NULL
    begun <- now()
    while (!length(times) || (length(times) < 5 && sum(times) < 10) || now() - begun < 0.5) {
      if (is_quick) run(job$prepare)
      start <- now()
      result <- eval(code, globalenv())
      times <- c(times, now() - start)
      if (length(times) == 1) {
        megabytes <- (sum(gc()[, 6]) - before) * 1.048576
        begun <- now()
      }
    }
    assign("result", result, globalenv())
    outcome <- list(seconds = min(times))
    if (nzchar(job$answer)) outcome$answer <- I(as.numeric(unlist(run(job$answer))))
    if (job$memory) outcome$megabytes <- megabytes
    outcome
  }

  order <- read("order.json")
  suppressPackageStartupMessages(run(order$imports))
  columns <- read("columns.json")
  assign("d", as.data.frame(setNames(lapply(columns, load_column), sapply(columns, `[[`, "name"))), globalenv())
  pdf(NULL)
  outcomes <- suppressMessages(suppressWarnings(lapply(order$jobs, measure)))
  jsonlite::write_json(outcomes, file.path(folder, "outcomes.json"), auto_unbox = TRUE, digits = NA, na = "null")
})
