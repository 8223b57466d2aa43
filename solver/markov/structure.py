"""What the graph of a chain says, whatever its probabilities: who can get where."""

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from solver.markov.chain import Chain
from solver.support.arrays import Mask


def reachable(chain: Chain, start: int) -> Mask:
    """The states that a path from `start` can visit."""
    sources = np.arange(chain.end + 1) == start
    return search(_graph(chain), sources)[:-1]


def leads_to(chain: Chain, goals: Mask) -> Mask:
    """The states from which one of the `goals` can be reached."""
    return search(_graph(chain).T.tocsr(), np.append(goals, False))[:-1]


def doomed(chain: Chain) -> Mask:
    """The states from which the end cannot be reached."""
    return ~leads_to(chain, (chain.successors == chain.end).any(axis=0))


def recurrent(chain: Chain) -> Mask:
    """The states that are visited for ever once they are visited at all."""
    # The search for components needs each edge to be there only once.
    _, groups = csgraph.connected_components(chain.transitions(), connection="strong")
    leaves_group = (groups[chain.successors] != groups[:-1]).any(axis=0)
    return ~np.isin(groups[:-1], groups[:-1][leaves_group])


def cheapest_path(chain: Chain, start: int) -> tuple[int, list[int]] | None:
    """The least cost of reaching the end from `start`, and the fewest outcomes that do it.

    Of equal paths, it takes the earliest outcome at each step. None if there is no path.
    """
    # An edge is as long as its cost times this, plus 1. No shortest path has this many steps, so
    # their number only breaks ties.
    scale = chain.end + 1
    to_end = csgraph.dijkstra(_cost_graph(chain, scale).T, indices=chain.end)
    if np.isinf(to_end[start]):
        return None
    best = (chain.costs * scale + to_end[chain.successors]).argmin(axis=0)
    outcomes, state = [], start
    while state != chain.end:
        outcomes.append(int(best[state]))
        state = chain.successors[outcomes[-1], state]
    return int(to_end[start]) // scale, outcomes


def _cost_graph(chain: Chain, scale: int) -> sparse.csr_array:
    """The graph with an edge for the cheapest step from each state to each of its successors."""
    above_any_cost = int(chain.costs.max()) + 1
    # One key sorts a state's steps by successor, and then by cost.
    keys = np.sort((chain.successors * above_any_cost + chain.costs).T)
    successors, costs = np.divmod(keys, above_any_cost)
    cheapest = np.diff(successors, prepend=-1) > 0
    offsets = np.concatenate([[0], cheapest.sum(axis=1).cumsum(), [cheapest.sum()]])
    lengths = costs[cheapest] * scale + 1.0
    edges = lengths, successors[cheapest].astype(np.int32), offsets.astype(np.int32)
    return sparse.csr_array(edges, shape=(chain.end + 1, chain.end + 1))


def _graph(chain: Chain) -> sparse.csr_array:
    """The graph with an edge for each step. It may have the same edge several times."""
    edges = chain.successors.T.ravel()
    offsets = np.minimum(np.arange(chain.end + 2), chain.end) * len(chain.weights)
    return sparse.csr_array((np.ones(len(edges)), edges, offsets), shape=(chain.end + 1,) * 2)


def search(graph: sparse.csr_array, sources: Mask) -> Mask:
    """The nodes of the `graph` that can be reached from any of the `sources`."""
    # An extra node, with an edge to each source, lets one breadth-first search serve them all.
    root = graph.shape[0]
    edges = np.concatenate([graph.indices, sources.nonzero()[0]]).astype(np.int32)
    offsets = np.append(graph.indptr, len(edges)).astype(np.int32)
    rooted = sparse.csr_array((np.ones(len(edges)), edges, offsets), shape=(root + 1, root + 1))
    found = np.zeros(root + 1, bool)
    found[csgraph.breadth_first_order(rooted, root, return_predecessors=False)] = True
    return found[:-1]
