"""What a fighter may carry, and what it is worth."""

from pydantic import BaseModel

from parsers.moves.armure_annonce import Annonce, Armour, Weapon
from service.rules.core.notices import Refusal
from service.rules.games.armure.options import ArmureOptions

RIGID = frozenset({Armour.CUIRASS, Armour.PLATE, Armour.GOTHIC})


class Kit(BaseModel, frozen=True):
    main: Weapon
    second: Weapon | None = None
    shield: bool = False
    armour: Armour

    def holds(self, move: Annonce) -> bool:
        """Whether the post names nothing but parts of this kit."""
        return (
            set(move.weapons) <= {self.main, self.second}
            and set(move.armours) <= {self.armour}
            and move.shield <= self.shield
        )


def allowed_armours(level: int, options: ArmureOptions, *, elite: bool) -> list[Armour]:
    return [
        armour
        for armour in Armour
        if level >= options.niveaux.get(armour, 1) and (elite or armour is not Armour.GOTHIC)
    ]


def default_kit(level: int, options: ArmureOptions) -> Kit:
    armour = Armour.PLATE if level >= options.niveaux[Armour.PLATE] else Armour.CUIRASS
    return Kit(main=Weapon.SWORD, shield=True, armour=armour)


def kit_of(move: Annonce, allowed: list[Armour], options: ArmureOptions) -> Kit:
    if move.undecided:
        raise Refusal("kit_undecided").about("weapons")
    if move.foreign:
        raise Refusal("weapon_unknown", written=move.foreign[0])
    main, second = _hands(move)
    if len(move.armours) != 1:
        raise Refusal("one_armour", named=move.armours, allowed=allowed)
    armour = move.armours[0]
    if armour not in allowed:
        raise Refusal(
            "armour_forbidden",
            armour=armour,
            level=options.niveaux.get(armour),
            allowed=allowed,
        ).about("armours")
    return Kit(main=main, second=second, shield=move.shield, armour=armour)


def _hands(move: Annonce) -> tuple[Weapon, Weapon | None]:
    """The first weapon named is the main one, unless its bearer or the table says otherwise."""
    if len(move.weapons) + move.shield > 2:
        raise Refusal("hands_full", weapons=move.weapons, shield=move.shield).about("weapons")
    ranked = sorted(
        move.weapons, key=lambda w: (w is Weapon.DAGGER, w is move.second, w is not Weapon.FLAIL)
    )
    if not ranked or ranked[0] is Weapon.DAGGER:
        raise Refusal("no_main_weapon", dagger=bool(ranked)).about("weapons")
    if ranked[1:] == [Weapon.FLAIL]:
        raise Refusal("flail_as_second").about("weapons")
    return ranked[0], ranked[1] if ranked[1:] else None
