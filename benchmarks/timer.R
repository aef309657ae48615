# Time jobs in R, as timer.py does in Python: `Rscript timer.R FOLDER`.

local({
  folder <- commandArgs(TRUE)[1]
  read <- function(name) jsonlite::read_json(file.path(folder, name))
  run <- function(code) eval(parse(text = code), globalenv())
  patience <- 1.5
  now <- function() as.numeric(Sys.time())

  load_column <- function(column) {
    path <- file.path(folder, paste0(column$name, ".bin"))
    values <- readBin(path, "double", file.size(path) / 8, endian = "little")
    levels <- unlist(column$levels)
    if (is.null(levels)) values else if (column$is_text) levels[values + 1] else factor(levels[values + 1], levels)
  }

  measure <- function(job) {
    run(job$setup)
    start <- now()
    run(job$prepare)
    # R caches no result, so it is prepared afresh only where cold processor caches would matter.
    is_quick <- now() - start < 0.005
    code <- parse(text = job$code)[[1]]
    if (job$memory) before <- sum(gc(reset = TRUE)[, 2])
    times <- NULL
    repeat {
      if (is_quick) run(job$prepare)
      start <- now()
      result <- eval(code, globalenv())
      times <- c(times, now() - start)
      if (length(times) == 1) {
        if (job$memory) megabytes <- (sum(gc()[, 6]) - before) * 1.048576
        begun <- now()
      }
      spent <- now() - begun
      if (spent >= job$budget && (length(times) >= 5 || spent + times[1] >= patience)) break
    }
    assign("result", result, globalenv())
    outcome <- list(seconds = min(times))
    if (nzchar(job$answer)) outcome$answer <- I(as.numeric(unlist(run(job$answer))))
    if (job$memory) outcome$megabytes <- megabytes
    outcome
  }

  attempt <- function(job) tryCatch(measure(job), error = function(e) list(error = conditionMessage(e)))

  order <- read("order.json")
  suppressPackageStartupMessages(run(order$imports))
  columns <- read("columns.json")
  assign("d", as.data.frame(setNames(lapply(columns, load_column), sapply(columns, `[[`, "name"))), globalenv())
  pdf(NULL)
  outcomes <- suppressMessages(suppressWarnings(lapply(order$jobs, attempt)))
  jsonlite::write_json(outcomes, file.path(folder, "outcomes.json"), auto_unbox = TRUE, digits = NA, na = "null")
})
