"""The TARDIS as it is stored, and its sheet."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.data import NamedRow, load_catalog
from rules.games.fasa import PACKAGE
from rules.games.fasa.checks.levels import numeral
from rules.games.fasa.tables import draw
from rules.names import checked_name
from rules.plugin.contract.procedures import Option, procedure
from rules.plugin.model.parts import Model, Part
from rules.plugin.model.scene import Scene
from rules.plugin.parsing.pairs import read_value
from rules.report import Report
from rules.text import bold, shorten

Severity = Literal["minor", "major", "breakdown"]


class System(NamedRow):
    major: bool = False
    steers: bool = False
    landed: bool = False


SYSTEMS = load_catalog(PACKAGE, "data/tardis.toml", "system", System)
SWITCHES = {"Hostile Action Defence": False, "Weapons Deactivation": True}
"""How each stands until someone switches it."""


class Fault(Model):
    severity: Severity = "minor"
    stopgap: bool = False
    """Whether a temporary repair is holding."""
    disguised: int = 0
    """The level of the sabotage behind it, until its cause is traced."""


class Sabotage(Model):
    level: int = Field(ge=1, le=8)
    severity: Severity = "minor"


class Tardis(Part):
    key: ClassVar[str] = "fasa.tardis"
    name: str = "The TARDIS"
    model: str = ""
    quirks: str = ""
    location: str = ""
    faults: dict[str, Fault] = Field(default_factory=dict)
    sabotage: dict[str, Sabotage] = Field(default_factory=dict)
    """Not yet found or set off."""
    failures: dict[str, int] = Field(default_factory=dict)
    """Failed rolls in a row, by system."""
    switched: dict[str, bool] = Field(default_factory=dict)

    def standing(self) -> str:
        faults = f" ({shorten(', '.join(self.faults), 80)})" if self.faults else ""
        place = f", at {shorten(self.location, 60)}" if self.location else ""
        return f"{bold(self.name)}: {_status(self)}{faults}{place}"

    def out_of_order(self) -> dict[str, Fault]:
        return {system: fault for system, fault in self.faults.items() if not fault.stopgap}

    def is_on(self, system: str) -> bool:
        return self.switched.get(system, SWITCHES[system])

    def damage(self, system: System, severity: Severity, report: Report) -> None:
        """A major system works on after minor damage, but not after a second lot."""
        before = self.faults.get(system.name)
        if before and severity == "minor":
            severity = "major" if system.major and before.severity == "minor" else before.severity
        self.faults[system.name] = Fault(severity=severity, disguised=before.disguised if before else 0)
        report.say(_fault_line(system.name, self.faults[system.name]))

    def strike(
        self,
        scene: Scene,
        report: Report,
        table: str = "tardis-damage",
        severity: Severity = "minor",
        *,
        flying: bool = False,
    ) -> None:
        """Damage from outside, to whichever systems the table picks."""
        drawn, faces = draw(scene.dice, table)
        report.say(f"System hit [{faces}]")
        for system in (SYSTEMS.find(entry.text) for entry in drawn.entries):
            if flying and system.landed:
                report.say(f"{system.name} is safe while in flight.")
            else:
                self.damage(system, severity, report)

    def use(self, scene: Scene, systems: list[str], report: Report) -> None:
        """Using a system sets off any sabotage in it, and tests any stopgap."""
        for name in systems:
            if (fault := self.faults.get(name)) and fault.stopgap:
                face = scene.dice.die(6)
                fault.stopgap = face > 2
                report.say(f"The stopgap on {name} {'holds' if fault.stopgap else 'gives way'} [{face}].")
            if trap := self.sabotage.pop(name, None):
                report.say("Something has been tampered with.")
                self.damage(SYSTEMS.find(name), trap.severity, report)
                self.faults[name].disguised = trap.level


def tardis_of(scene: Scene) -> Tardis:
    return scene.need_world().part(Tardis)


def _fault_line(system: str, fault: Fault) -> str:
    erratic = SYSTEMS.find(system).major and fault.severity == "minor"
    state = "erratic" if erratic else "not working"
    if fault.stopgap:
        state = "held by a stopgap"
    damage = "a breakdown" if fault.severity == "breakdown" else f"{fault.severity} damage"
    return f"{bold(system)}: {damage}, {state}" + (", cause unknown" if fault.disguised else "")


def _sheet(tardis: Tardis) -> Report:
    report = Report(tardis.name)
    details = {"Model": tardis.model, "Location": tardis.location, "Quirks": tardis.quirks}
    report.say(*(f"{label}: {text}" for label, text in details.items() if text))
    report.say(*(f"{system}: {'on' if tardis.is_on(system) else 'off'}" for system in SWITCHES))
    report.say(*(_fault_line(system, fault) for system, fault in tardis.faults.items()))
    return report.show("Status", _status(tardis))


def _status(tardis: Tardis) -> str:
    if is_grounded(tardis):
        return "grounded"
    return "faulty" if tardis.faults else "sound"


def is_grounded(tardis: Tardis) -> bool:
    return any(SYSTEMS.find(name).major and fault.severity != "minor" for name, fault in tardis.out_of_order().items())


@procedure("tardis show", "The TARDIS's sheet", dice=False, private=True)
def show(scene: Scene) -> Report:
    tardis = tardis_of(scene)
    report = _sheet(tardis)
    if scene.gm:
        report.say(
            *(f"Hidden sabotage in {name}, level {numeral(trap.level)}" for name, trap in tardis.sabotage.items())
        )
    return report


@procedure("tardis set", "Name and describe the TARDIS", gm=True, dice=False)
def describe(
    scene: Scene,
    name: Annotated[str | None, Option("Its name")] = None,
    model: Annotated[str | None, Option("Such as Type 40")] = None,
    location: Annotated[str | None, Option("Where and when it is")] = None,
    quirks: Annotated[str | None, Option("Its lasting flaws")] = None,
    overhaul: Annotated[bool, Option("Clear every fault, as Gallifrey could")] = False,
) -> Report:
    tardis = tardis_of(scene)
    tardis.name = checked_name(name) if name else tardis.name
    tardis.model = checked_name(model, "model") if model else tardis.model
    tardis.location = str(read_value(location)) if location else tardis.location
    tardis.quirks = str(read_value(quirks)) if quirks else tardis.quirks
    if overhaul:
        tardis.faults, tardis.sabotage, tardis.failures = {}, {}, {}
    return _sheet(tardis)
