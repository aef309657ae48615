# Saves to a workspace either the list of a package's data sets or the objects of one of them.
# The arguments are the package, the file to write, and "topic=" with a topic or with nothing.

arguments <- commandArgs(trailingOnly = TRUE)
package <- arguments[1]
topic <- sub("^topic=", "", arguments[3])

if (nzchar(system.file(package = package))) {
  found <- new.env()
  items <- utils::data(package = package)$results[, "Item"]
  # An item is "name", or "name (topic)" where one file holds several objects.
  names <- sub(" \\(.*\\)$", "", items)
  topics <- sub("^.* \\((.*)\\)$", "\\1", items)
  if (!nzchar(topic)) {
    found$topics <- split(names, topics)
    found$is_lazy <- nzchar(system.file("data", "Rdata.rdx", package = package))
  } else if (topic %in% c(topics, names)) {
    if (!topic %in% topics) topic <- topics[match(topic, names)]
    utils::data(list = topic, package = package, envir = found)
  }
  save(list = ls(found), envir = found, file = arguments[2], compress = FALSE, version = 2)
}
