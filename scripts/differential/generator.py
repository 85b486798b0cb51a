"""Seeded random expressions, drawn from grammar.txt."""

import random
import re
from dataclasses import dataclass
from pathlib import Path

HOLE = re.compile(r"«([^»|]+)(?:\|([^»]+))?»")
VALUE_TYPE = re.compile(r"[\[{]*[snbo][\]}]*")
UNTYPED = ["null", "null", "var.any", "var.untyped", "sensitive(var.any)", "sensitive(null)"]

# How often a hole is filled with a loop variable, an untyped value, the wrong type, or a rule with no holes.
VARIABLE_RATE, UNTYPED_RATE, WRONG_TYPE_RATE, LEAF_RATE = 0.45, 0.02, 0.015, 0.35
MIXTURE_RATE = 0.25


@dataclass(frozen=True)
class Expression:
    text: str
    parts: tuple["Expression", ...] = ()
    stands_alone: bool = True

    def subexpressions(self) -> list[str]:
        """Every part that can be evaluated by itself, and the whole."""
        inner = [text for part in self.parts for text in part.subexpressions()]
        return [*inner, self.text] if self.stands_alone else inner


def read_grammar() -> list[tuple[str, str]]:
    """Each rule, with the type that it gives."""
    rules: list[tuple[str, str]] = []
    result, weight = "", 1
    for line in Path(__file__).with_name("grammar.txt").read_text(encoding="utf-8").splitlines():
        if heading := re.fullmatch(r"== (\S+)(?: x(\d+))?", line):
            result, weight = heading[1], int(heading[2] or 1)
        elif line and not line.startswith("#"):
            rules += [(result, rule.replace("⏎", "\n")) for rule in line.split(" ¦ ")] * weight
    return rules


def match_type(pattern: str, wanted: str) -> str | None:
    """What T stands for if `pattern` fits `wanted` ("" if it has no T), or else None."""
    if "T" not in pattern:
        return "" if pattern == wanted else None
    match = re.fullmatch(re.escape(pattern).replace("T", "(.+)"), wanted)
    return match[1] if match and VALUE_TYPE.fullmatch(match[1]) else None


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.grammar = read_grammar()
        self.rules: dict[tuple[str, bool], list[tuple[str, str]]] = {}

    def expression(self) -> Expression:
        if self.random.random() < MIXTURE_RATE:
            return self.apply_rule("mixture", 4, {}, is_leaf=False)
        return self.apply_rule(self.any_type(), self.random.choice([1, 2, 2, 3, 3, 4]), {}, is_leaf=False)

    def any_type(self, depth: int = 2) -> str:
        kind = self.random.choice("sssnnbo[[[{{" if depth == 2 else "sssnnbo[{" if depth else "ssnbo")
        return f"{kind}{self.any_type(depth - 1)}{']' if kind == '[' else '}'}" if kind in "[{" else kind

    def fill(self, wanted: str, depth: int, variables: dict[str, str]) -> Expression:
        chance = self.random.random
        if VALUE_TYPE.fullmatch(wanted):
            names = [name for name, kind in variables.items() if kind == wanted]
            if names and chance() < VARIABLE_RATE:
                return Expression(self.random.choice(names), stands_alone=False)
            if chance() < UNTYPED_RATE:
                return Expression(self.random.choice(UNTYPED))
            if chance() < WRONG_TYPE_RATE:
                wanted = self.any_type()
        # A container's plain rules are few, so it gets one more level.
        is_leaf = depth < 0 if wanted[-1] in "]}" else depth <= 0 or chance() < LEAF_RATE
        if wanted.startswith("~"):
            is_leaf = depth < 0 or chance() < (0.2 if wanted[-1] in "]}o" else 0.8)
        return self.apply_rule(wanted, depth, variables, is_leaf)

    def rules_for(self, wanted: str, is_leaf: bool) -> list[tuple[str, str]]:
        if (wanted, is_leaf) not in self.rules:
            matches = [(rule, match_type(result, wanted)) for result, rule in self.grammar]
            fitting = [(rule, bound) for rule, bound in matches if bound is not None]
            self.rules[wanted, is_leaf] = [
                pair for pair in fitting if ("«" not in pair[0]) == is_leaf
            ] or fitting
        return self.rules[wanted, is_leaf]

    def apply_rule(self, wanted: str, depth: int, variables: dict[str, str], is_leaf: bool) -> Expression:
        rule, bound = self.random.choice(self.rules_for(wanted, is_leaf))
        t, u = bound or self.any_type(2 if wanted == "mixture" else 1), self.any_type(1)
        parts: list[Expression] = []

        def concrete(pattern: str) -> str:
            return pattern.replace("T", t).replace("U", u).replace("?", self.any_type())

        def fill_hole(hole: re.Match[str]) -> str:
            declared = (pair.split(":") for pair in hole[2].split(",")) if hole[2] else ()
            inner = variables | {name: concrete(kind) for name, kind in declared}
            parts.append(self.fill(concrete(hole[1]), depth - 1, inner))
            # Without brackets, a suffix would join a number or a splat before it.
            has_suffix = rule[hole.end() : hole.end() + 1] in (".", "[")
            return (
                f"({parts[-1].text})"
                if has_suffix and re.search(r"^\d|\*|\d$", parts[-1].text)
                else parts[-1].text
            )

        text = HOLE.sub(fill_hole, rule)
        may_use_variable = bool(variables) and not all(part.stands_alone for part in parts)
        return Expression(text, tuple(parts), wanted != "constraint" and wanted[0] != "!" and not may_use_variable)
