"""Write layers.json: the outputs and gradients of PyTorch Geometric's layers.

Run it with torch and torch_geometric installed: python testdata/pyg/make.py
Weights go by cgt's names and layout (inputs × outputs). The gradients are those
of Σ(output ∘ upstream) plus the mean of each auxiliary loss.
"""

import json
from collections.abc import Callable
from pathlib import Path

import torch
import torch_geometric
from torch import Tensor, nn
from torch.func import functional_call
from torch_geometric import nn as gnn
from torch_geometric.data import Batch, Data
from torch_geometric.nn.attention.performer import linear_attention
from torch_geometric.utils import to_dense_adj, to_undirected, unbatch

WIDTH, OUT, EDGE_WIDTH, HEADS = 4, 6, 2, 2
# The second graph has an isolated node. The last has no edge, where MinCut is undefined.
GRAPHS = [
    (5, [(0, 1), (1, 2), (2, 3), (3, 4), (0, 2), (1, 4)]),
    (4, [(0, 1), (1, 3)]),
    (2, [(0, 1)]),
    (1, []),
]

Weights = dict[str, Tensor]
Pool = Callable[[Tensor, Tensor, Tensor], tuple[Tensor, Tensor, Tensor, Tensor]]


def draw(rows: int, cols: int) -> Tensor:
    """Return random numbers that are short in print."""
    return (2 * torch.rand(rows, cols) - 1).round(decimals=3)


def make_graph(nodes: int, edges: list[tuple[int, int]]) -> Data:
    index = torch.tensor(edges, dtype=torch.long).reshape(-1, 2).T
    index, features = to_undirected(index, draw(len(edges), EDGE_WIDTH), nodes)
    return Data(num_nodes=nodes, edge_index=index, edge_attr=features)


class Case:
    """The inputs of one layer, which are drawn as it asks for them."""

    def __init__(self, graphs: list[Data]) -> None:
        self.graphs, self.batch = graphs, Batch.from_data_list(graphs)
        self.parameters: Weights = {}
        self.losses: dict[str, list[Tensor]] = {}
        self.x = self.param("x", self.batch.num_nodes, WIDTH)

    def param(self, name: str, rows: int, cols: int) -> Tensor:
        if name not in self.parameters:
            self.parameters[name] = draw(rows, cols).requires_grad_()
        return self.parameters[name]

    def linear(self, ours: str, theirs: str, inputs: int, outputs: int) -> Weights:
        return {
            f"{theirs}.weight": self.param(f"{ours}/weight", inputs, outputs).T,
            f"{theirs}.bias": self.param(f"{ours}/bias", 1, outputs)[0],
        }

    def norm(self, ours: str, theirs: str) -> Weights:
        return {
            f"{theirs}.weight": self.param(f"{ours}/scale", 1, WIDTH)[0],
            f"{theirs}.bias": self.param(f"{ours}/shift", 1, WIDTH)[0],
        }

    def attention(self, theirs: str) -> Weights:
        maps = [self.linear(f"attention/{m}", "", WIDTH, WIDTH) for m in ("query", "key", "value")]
        return {
            f"{theirs}in_proj_weight": torch.cat([m[".weight"] for m in maps]),
            f"{theirs}in_proj_bias": torch.cat([m[".bias"] for m in maps]),
        } | self.linear("attention/out", f"{theirs}out_proj", WIDTH, WIDTH)

    def each_graph(self, layer: Callable[[Tensor], Tensor]) -> Tensor:
        return torch.cat([layer(x) for x in unbatch(self.x, self.batch.batch)])


def call(module: nn.Module, weights: Weights, *args: Tensor | None, **kwargs: Tensor) -> Tensor:
    assert set(weights) == set(dict(module.named_parameters())), "every weight must be ours"
    return functional_call(module, weights, args, kwargs)


def perceptron(outputs: int, last: nn.Module) -> nn.Module:
    return nn.Sequential(nn.Linear(WIDTH, outputs), nn.ReLU(), nn.Linear(outputs, outputs), last)


def gcn(c: Case) -> Tensor:
    weights = {"lin.weight": c.param("weight", WIDTH, OUT).T, "bias": c.param("bias", 1, OUT)[0]}
    return call(gnn.GCNConv(WIDTH, OUT), weights, c.x, c.batch.edge_index)


def gin_weights(c: Case, ours: str, theirs: str, outputs: int, edges: bool) -> Weights:
    weights = c.linear(f"{ours}hidden", f"{theirs}nn.0", WIDTH, outputs)
    weights |= c.linear(f"{ours}out", f"{theirs}nn.2", outputs, outputs)
    return weights | (c.linear(f"{ours}edge", f"{theirs}lin", EDGE_WIDTH, WIDTH) if edges else {})


def gin(c: Case) -> Tensor:
    layer = gnn.GINConv(perceptron(OUT, nn.ReLU()))
    return call(layer, gin_weights(c, "", "", OUT, False), c.x, c.batch.edge_index)


def gine(c: Case) -> Tensor:
    layer = gnn.GINEConv(perceptron(OUT, nn.ReLU()), edge_dim=EDGE_WIDTH)
    return call(layer, gin_weights(c, "", "", OUT, True), c.x, c.batch.edge_index, c.batch.edge_attr)


def gat(c: Case, edges: bool) -> Tensor:
    def vector(name: str) -> Tensor:
        return c.param(name, 1, OUT).view(1, HEADS, -1)

    weights = {"lin.weight": c.param("weight", WIDTH, OUT).T, "bias": c.param("bias", 1, OUT)[0]}
    weights |= {"att_src": vector("source"), "att_dst": vector("target")}
    if edges:
        weights |= {"lin_edge.weight": c.param("edge_weight", EDGE_WIDTH, OUT).T, "att_edge": vector("edge")}
    layer = gnn.GATConv(WIDTH, OUT // HEADS, HEADS, edge_dim=EDGE_WIDTH if edges else None)
    return call(layer, weights, c.x, c.batch.edge_index, c.batch.edge_attr if edges else None)


def gated_gcn(c: Case, edges: bool) -> Tensor:
    weights: Weights = {}
    for ours, theirs in {"own": "skip", "target": "key", "source": "query", "value": "value"}.items():
        weights |= c.linear(ours, f"lin_{theirs}", WIDTH, OUT)
    weights["bias"] = weights.pop("lin_skip.bias")
    if edges:
        # The key and the query each have a map of the edge, but only their sum counts.
        gate, value = c.param("edge_gate", EDGE_WIDTH, OUT), c.param("edge_value", EDGE_WIDTH, OUT)
        for theirs, part in {"key": gate / 2, "query": gate / 2, "value": value}.items():
            weights[f"lin_{theirs}.weight"] = torch.cat([weights[f"lin_{theirs}.weight"], part.T], 1)
    layer = gnn.ResGatedGraphConv(WIDTH, OUT, edge_dim=EDGE_WIDTH if edges else None)
    return call(layer, weights, c.x, c.batch.edge_index, c.batch.edge_attr if edges else None)


def softmax_attention(c: Case) -> Tensor:
    return c.each_graph(lambda x: call(nn.MultiheadAttention(WIDTH, HEADS), c.attention(""), x, x, x)[0])


def kernelized_attention(c: Case) -> Tensor:
    def attend(x: Tensor) -> Tensor:
        w = c.attention("")
        qkv = nn.functional.linear(x, w["in_proj_weight"], w["in_proj_bias"])
        q, k, v = qkv.view(1, len(x), 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        heads = linear_attention(nn.functional.elu(q) + 1, nn.functional.elu(k) + 1, v)
        return nn.functional.linear(heads[0].transpose(0, 1).flatten(1), w["out_proj.weight"], w["out_proj.bias"])

    return c.each_graph(attend)


def feed_forward(c: Case, hidden: str, out: str) -> Weights:
    weights = c.linear("feed_forward/hidden", hidden, WIDTH, 2 * WIDTH)
    return weights | c.linear("feed_forward/out", out, 2 * WIDTH, WIDTH)


def transformer(c: Case) -> Tensor:
    weights = c.attention("self_attn.") | feed_forward(c, "linear1", "linear2")
    weights |= c.norm("norm1", "norm1") | c.norm("norm2", "norm2")
    layer = nn.TransformerEncoderLayer(WIDTH, HEADS, 2 * WIDTH, dropout=0)
    return c.each_graph(lambda x: call(layer, weights, x))


def gps(c: Case) -> Tensor:
    weights = gin_weights(c, "local/", "conv.", WIDTH, True) | c.attention("attn.") | feed_forward(c, "mlp.0", "mlp.3")
    for number, ours in enumerate(["local_norm", "global_norm", "norm"], 1):
        weights |= c.norm(ours, f"norm{number}.module")
    layer = gnn.GPSConv(WIDTH, gnn.GINEConv(perceptron(WIDTH, nn.ReLU()), edge_dim=EDGE_WIDTH), HEADS)
    return call(layer, weights, c.x, c.batch.edge_index, c.batch.batch, edge_attr=c.batch.edge_attr)


def deep_sets(c: Case) -> Tensor:
    weights: Weights = {}
    for ours, theirs in {"element": "local_nn", "set": "global_nn"}.items():
        weights |= c.linear(f"{ours}/hidden", f"{theirs}.0", WIDTH, WIDTH) | c.norm(f"{ours}/norm", f"{theirs}.3")
        weights |= c.linear(f"{ours}/out", f"{theirs}.2", WIDTH, WIDTH)
    layer = gnn.DeepSetsAggregation(*(perceptron(WIDTH, nn.LayerNorm(WIDTH)) for _ in range(2)))
    return call(layer, weights, c.x, c.batch.batch)


def mean_and_sum(c: Case) -> Tensor:
    return torch.cat([gnn.global_mean_pool(c.x, c.batch.batch), gnn.global_add_pool(c.x, c.batch.batch) / 16], 1)


def attention_readout(c: Case) -> Tensor:
    layer = gnn.AttentionalAggregation(nn.Linear(WIDTH, 1, bias=False))
    return call(layer, {"gate_nn.weight": c.param("query", WIDTH, 1).T}, c.x, c.batch.batch)


def hierarchy(c: Case, pool: Pool, losses: list[str], convolution: type[nn.Module]) -> Tensor:
    """Pool each graph alone, since padding would enter the losses: to 4 clusters, then to 3."""

    def convolve(name: str, x: Tensor, adjacency: Tensor, outputs: int) -> Tensor:
        layer, weights = convolution(WIDTH, outputs), c.linear(f"{name}/own", "lin_root", WIDTH, outputs)
        weights["lin_rel.weight"] = c.param(f"{name}/weight", WIDTH, outputs).T
        if layer.lin_root.bias is None:
            weights["lin_rel.bias"] = weights.pop("lin_root.bias")
        return call(layer, weights, x, adjacency)

    pooled = []
    for graph, x in zip(c.graphs, unbatch(c.x, c.batch.batch), strict=True):
        adjacency = to_dense_adj(graph.edge_index, max_num_nodes=graph.num_nodes)
        for level, clusters in {"level1": 4, "level2": 3}.items():
            x, adjacency, *values = pool(x, adjacency, convolve(f"{level}/assign", x, adjacency, clusters))
            x = convolve(f"{level}/convolution", x, adjacency, WIDTH)
            for name, value in zip(losses, values, strict=True):
                c.losses.setdefault(f"{level}/{name}", []).append(value)
        pooled.append(x[0])
    return torch.cat(pooled)


LAYERS: dict[str, Callable[[Case], Tensor]] = {
    "GCN": gcn,
    "GIN": gin,
    "GINE": gine,
    "GAT": lambda c: gat(c, False),
    "GAT with edge features": lambda c: gat(c, True),
    "GatedGCN": lambda c: gated_gcn(c, False),
    "GatedGCN with edge features": lambda c: gated_gcn(c, True),
    "softmax attention": softmax_attention,
    "kernelized attention": kernelized_attention,
    "transformer": transformer,
    "GPS": gps,
    "DeepSets": deep_sets,
    "mean readout": lambda c: mean_and_sum(c)[:, :WIDTH],
    "sum readout": lambda c: mean_and_sum(c)[:, WIDTH:],
    "mean+sum readout": mean_and_sum,
    "attention readout": attention_readout,
    "DiffPool": lambda c: hierarchy(c, gnn.dense_diff_pool, ["link", "entropy"], gnn.DenseSAGEConv),
    "MinCutPool": lambda c: hierarchy(c, gnn.dense_mincut_pool, ["cut", "orthogonality"], gnn.DenseGraphConv),
}


def flat(x: Tensor) -> list[float]:
    return [round(v, 9) for v in x.flatten().tolist()]


def record(name: str, graphs: list[Data]) -> str:
    c = Case(graphs[:-1] if name == "MinCutPool" else graphs)
    output = LAYERS[name](c)
    upstream, losses = draw(*output.shape), {k: torch.stack(v) for k, v in c.losses.items()}
    ((output * upstream).sum() + sum(v.mean() for v in losses.values())).backward()
    values = {
        "graphs": len(c.graphs),
        "parameters": {k: flat(v) for k, v in c.parameters.items()},
        "upstream": flat(upstream),
        "output": flat(output),
        "losses": {k: flat(v) for k, v in losses.items()},
        "gradients": {k: flat(v.grad) for k, v in c.parameters.items()},
    }
    return f"{json.dumps(name)}:{json.dumps(values, separators=(',', ':'), allow_nan=False)}"


def main() -> None:
    torch.set_default_dtype(torch.float64)
    torch.manual_seed(0)
    graphs = [make_graph(*g) for g in GRAPHS]
    # The features follow the directed edges in sorted order, as cgt's do.
    listed = [
        {"nodes": nodes, "edges": edges, "features": flat(g.edge_attr)}
        for (nodes, edges), g in zip(GRAPHS, graphs, strict=True)
    ]
    versions = f"torch {torch.__version__}, torch_geometric {torch_geometric.__version__}"
    layers = ",\n".join(record(name, graphs) for name in LAYERS)
    text = f'{{"versions":"{versions}",\n"graphs":{json.dumps(listed)},\n"layers":{{\n{layers}\n}}}}\n'
    Path(__file__).with_name("layers.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
