"""A contract for import-linter: no files import each other in a circle, not even for their types."""

import networkx as nx
from importlinter import Contract, ContractCheck, output


class NoCircles(Contract):
    def check(self, graph, verbose):
        imports = nx.DiGraph(
            (module, other)
            for module in graph.modules
            for other in graph.find_modules_directly_imported_by(module)
        )
        knots = (
            imports.subgraph(part) for part in nx.strongly_connected_components(imports) if len(part) > 1
        )
        circles = [[module for module, _ in nx.find_cycle(knot)] for knot in knots]
        return ContractCheck(kept=not circles, metadata={"circles": circles})

    def render_broken_contract(self, check):
        for circle in check.metadata["circles"]:
            output.print_error(" -> ".join([*circle, circle[0]]))
