"""What import-linter can't check about the code's shape."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import bot
from bot.features import NAMES

ROOT = Path(bot.__file__).parent


def test_no_files_import_each_other_in_a_circle_even_for_types():
    graph = grimp.build_graph("bot", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_two_classes_share_a_name():
    trees = [ast.parse(file.read_text("utf-8")) for file in ROOT.rglob("*.py")]
    names = Counter(node.name for tree in trees for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_every_features_folder_is_in_the_list():
    assert {file.parent.name for file in ROOT.glob("features/*/feature.py")} == set(NAMES)


def test_the_core_does_not_name_the_features_that_are_ways_to_play():
    core = [file for part in ("storage", "tables", "render", "ui") for file in (ROOT / part).rglob("*.py")]
    naming = re.compile(r"lesson|practi[cs]e|daily[ _](deal|tr)|tournament", re.IGNORECASE)
    assert [file.name for file in core if naming.search(file.read_text("utf-8"))] == []
