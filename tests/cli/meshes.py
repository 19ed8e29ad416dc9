"""Reads an OBJ file, and measures the plant in it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import TypeVar

import numpy as np
from dumps import Array

Thing = TypeVar("Thing", bound=Hashable)
Edge = tuple[int, int]


def groups(links: Iterable[tuple[Thing, Thing]]) -> dict[Thing, Thing]:
    """For each thing, one that stands for all that it is linked to."""
    leaders: dict[Thing, Thing] = {}

    def leader(thing: Thing) -> Thing:
        while leaders.setdefault(thing, thing) != thing:
            leaders[thing] = leaders[leaders[thing]]
            thing = leaders[thing]
        return thing

    for a, b in links:
        leaders[leader(a)] = leader(b)
    return {thing: leader(thing) for thing in list(leaders)}


class Mesh:
    def __init__(self, path: str) -> None:
        rows = [line.split() for line in Path(path).read_text().splitlines()]
        self.points: Array = np.array([row[1:] for row in rows if row[0] == "v"], dtype=float)
        self.faces = [[int(word) - 1 for word in row[1:]] for row in rows if row[0] == "f"]
        self.sides = Counter((face[i - 1], face[i]) for face in self.faces for i in range(3))
        self.edges: list[Edge] = sorted({(min(side), max(side)) for side in self.sides})

    def lengths(self) -> Array:
        ends = self.points[np.array(self.edges)]
        lengths: Array = np.linalg.norm(ends[:, 0] - ends[:, 1], axis=1)
        return lengths

    def pieces(self) -> int:
        leaders = groups(self.edges)
        return len(set(leaders.values())) + len(self.points) - len(leaders)

    def branches_at(self, height: float) -> int:
        """How many separate loops a level cut makes."""
        above = [bool(y > height) for y in self.points[:, 1]]
        links: list[tuple[frozenset[int], frozenset[int]]] = []
        for face in self.faces:
            sides = [(face[i - 1], face[i]) for i in range(3)]
            cut = [frozenset(side) for side in sides if above[side[0]] != above[side[1]]]
            links += [(cut[0], cut[1])] if cut else []
        return len(set(groups(links).values()))

    def orders(self) -> int:
        """Strahler's number, from how a front that starts at the rim falls apart."""
        around = defaultdict(list)
        for a, b in self.edges:
            around[a].append(b)
            around[b].append(a)
        queue = [a for a, b in self.sides if (b, a) not in self.sides]
        hops = dict.fromkeys(queue, 0)
        for node in queue:
            for other in around[node]:
                if other not in hops:
                    hops[other] = hops[node] + 1
                    queue.append(other)
        # Bands two hops wide go right round a branch, and pass over mere bumps.
        band = {node: count // 2 for node, count in hops.items()}
        ring = groups([(a, b) for a, b in self.edges if band[a] == band[b]])
        beyond = defaultdict(set)
        for a, b in self.sides:
            if band[b] > band[a] and a in ring and b in ring:
                beyond[ring[a]].add(ring[b])
        order: dict[int, int] = {}
        for part in sorted(set(ring.values()), key=lambda node: -band[node]):
            highest = sorted((order[next_part] for next_part in beyond[part]), reverse=True)
            tie = len(highest) > 1 and highest[0] == highest[1] > 0
            order[part] = max(highest[0] + tie, 1) if highest else 0
        return max(order.values())
