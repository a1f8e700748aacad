# Writes levels.tsv, a random three-level time course, and bnlearn.tsv, bnlearn's score of every
# family of up to two parents in it: Rscript bnlearn.R (bnlearn 5.1).
library(bnlearn)
set.seed(7)
genes <- c("A", "B", "C", "D")
noisy <- function(level) if (runif(1) < 0.75) level else sample(0:2, 1)
rows <- NULL
for (series in 1:4) {
  x <- sample(0:2, 4, replace = TRUE)
  for (time in 1:26) {
    rows <- rbind(rows, c(series, time, x))
    a <- noisy(2 - x[2])
    b <- noisy(x[3])
    x <- c(a, b, noisy((x[1] + x[4]) %% 3), noisy(max(a, b)))
  }
}
colnames(rows) <- c("series", "time", genes)
write.table(rows, "levels.tsv", sep = "\t", quote = FALSE, row.names = FALSE)

step <- which(rows[, "time"] < 26)
data <- data.frame(rows[step, genes], rows[step + 1, genes])
names(data) <- c(paste0(genes, "_1"), paste0(genes, "_0")) # The suffix is the lag.
data[] <- lapply(data, factor, levels = 0:2)
out <- NULL
for (child in paste0(genes, "_0")) {
  others <- setdiff(names(data), child)
  for (parents in c(list(character()), as.list(others), combn(others, 2, simplify = FALSE))) {
    network <- empty.graph(names(data))
    for (parent in parents) network <- set.arc(network, parent, child)
    of <- function(...) sprintf("%.10f", score(network, data, by.node = TRUE, ...)[[child]])
    out <- rbind(out, data.frame(
      child = child, parents = paste(parents, collapse = " "),
      bdeu1 = of(type = "bde", iss = 1), bdeu10 = of(type = "bde", iss = 10), bic = of(type = "bic")
    ))
  }
}

# For the Gaussian score, the levels stand for values, standardised as Chronet does.
values <- scale(rows[, genes]) * sqrt(nrow(rows) / (nrow(rows) - 1))
data <- setNames(data.frame(values[step, ], values[step + 1, ]), names(data))
out$bge <- mapply(function(child, parents) {
  network <- empty.graph(names(data))
  for (parent in strsplit(parents, " ")[[1]]) network <- set.arc(network, parent, child)
  sprintf("%.10f", score(network, data, type = "bge", by.node = TRUE)[[child]])
}, out$child, out$parents)
write.table(out, "bnlearn.tsv", sep = "\t", quote = FALSE, row.names = FALSE)
