"""How a peer's program hands its results to the benchmark: a name, a tab and a number on each line."""


def give(results):
    for name, value in results.items():
        print(name, value, sep="\t")
