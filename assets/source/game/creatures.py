"""What escaped from the jars, and what is still in them."""

import math

import numpy as np

from .relief import BRASS, FLESH, STEEL, Relief, noise, shifted


def brain(art: Relief, x: float, y: float, across: float, down: float) -> None:
    lobes = art.oval(x, y, across, down) | art.oval(x - across * 0.3, y + down * 0.5, across * 0.6, down * 0.7)
    art.form(lobes, "bBppW", rounding=3, tone=0.05)
    folds = np.sin(art.x * 0.9 + 1.6 * np.sin(art.y * 1.1)) + np.sin(art.y * 0.8)
    art.darken(lobes & (np.abs(folds) < 0.36))


def eye(art: Relief, x: float, y: float, radius: float, iris: str, look: float = 0) -> None:
    art.form(art.oval(x, y, radius), "plLww", rounding=int(radius), tone=0.12)
    art.where(art.oval(x + look, y, radius * 0.6), iris)
    art.where(art.oval(x + look, y, radius * 0.3, radius * 0.45), "k")
    art.dot(int(x + look - radius * 0.35), int(y - radius * 0.35), "w")


def crawler(step: int) -> Relief:
    """A brain that has found some legs."""
    art = Relief(30, 24)
    bob = step % 3 == 1
    for number, (hip, spread) in enumerate([(13, -5), (17, 5), (10, -7), (20, 7)]):
        turn = (step / 6 + (0, 0.5, 0.5, 0)[number]) * 2 * math.pi
        foot = hip + spread - 2 * math.cos(turn), 22.5 - max(2.5 * math.sin(turn), 0)
        knee = hip + spread * 0.85, foot[1] - (5 if number < 2 else 8)
        leg = art.stroke([(hip, 16 + bob), knee], width=2.2) | art.stroke([knee, foot], width=1.7)
        art.form(leg, STEEL, tone=-0.2 if number < 2 else 0.2)
    brain(art, 15, 8 + bob, across=8, down=6)
    art.form(art.oval(15, 13 + bob, 8.5, 5.5) & (art.y > 11 + bob), BRASS, rounding=2, edge="r")
    art.form(art.oval(19.5, 14.5 + bob, 3), "DOOy", rounding=2, edge="r")
    art.dot(20, 14 + bob, "w")
    return art.outlined("u")


def jelly(step: int) -> Relief:
    art = Relief(24, 32)
    turn = step / 6 * 2 * math.pi
    squeeze = math.sin(turn)
    for number, x in enumerate((6, 9, 12, 15, 18)):
        length = (11, 15, 17, 14, 10)[number]
        strand = [(round(x - 0.5 + math.sin(y * 0.5 - turn + number * 2) * y / 9), 13 + y) for y in range(length)]
        art.line(strand, "xj"[number % 2]).dot(*strand[-1], "w")
    bell = art.oval(12, 12, 9.3 + squeeze, 10 - squeeze) & (art.y < 14 + (art.x % 4 < 2))
    art.form(bell, "iXXxxW", rounding=4, tone=0.03, edge="u")
    art.where(bell & ~shifted(bell, 0, -1), "j")
    eye(art, 12, 9, radius=3.7, iris="C", look=math.cos(turn))
    return art


def fish(art: Relief, x: float, y: float, size: float, ramp: str) -> None:
    """An angler, facing right."""

    def at(*points: tuple[float, float]) -> list[tuple[float, float]]:
        """From the fish's own units to pixels."""
        return [(x + across * size, y + down * size) for across, down in points]

    tail = art.polygon(at((-0.7, 0), (-1.5, -0.6), (-1.3, 0), (-1.5, 0.6)))
    fins = tail | art.polygon(at((-0.7, -0.4), (-0.6, -1.1), (0.2, -0.7)))
    art.form(fins, ramp, tone=-0.1).darken(fins & (art.y % 2 == 0))
    body = art.oval(x, y, size, size * 0.78)
    art.form(body, ramp, rounding=5, tone=(noise(art, 2, 2, seed=1) - 0.5) * 0.25)
    mouth = art.polygon(at((0.1, 0.25), (1.1, -0.25), (1.1, 0.45))) & body
    lips = mouth & ~(shifted(mouth, 0, 2) & shifted(mouth, 0, -2))
    art.where(mouth, "u").where(lips & (art.x % 2 == 0), "w")
    rod = art.stroke(at((0.3, -0.7), (0.6, -1.3), (1.1, -1.2)), width=1.2)
    lure_x, lure_y = at((1.15, -1.05))[0]
    art.where(rod, ramp[-2]).disc(lure_x, lure_y, 2, "y")
    eye(art, x + size * 0.35, y - size * 0.3, radius=2.6, iris="a")


def monster(kind: int) -> Relief:
    """For the tall tanks."""
    art = Relief(36, 56)
    if kind == 0:
        for number in range(5):
            arm = [(10 + number * 4 + math.sin(y * 0.28 + number * 1.9) * y / 6, 26 + y) for y in range(0, 27, 2)]
            art.form(art.stroke(arm[:8], width=4) | art.stroke(arm, width=2), FLESH, rounding=2, edge="U")
        art.form(
            art.oval(18, 15, 11, 13) | art.oval(18, 25, 12, 6),
            FLESH,
            rounding=6,
            tone=(noise(art, 2, 2, seed=3) - 0.5) * 0.2,
        )
        eye(art, 18, 21, radius=5.5, iris="A")
    elif kind == 1:
        fish(art, 19, 28, size=11.5, ramp="NsSlL")
    else:
        spine = [(17 + 3 * math.sin(y * 0.16), 18 + y) for y in range(0, 35, 3)]
        for number, (x, y) in enumerate(spine[1:]):
            span = max(9 - abs(number - 2) * 1.6, 1.5)
            art.form(art.stroke([(x - span, y + 2), (x, y), (x + span, y + 2)], width=1.6), "mMW")
        art.form(art.stroke(spine, width=2.4), "mMW")
        brain(art, 18, 11, across=11, down=8)
        eye(art, 25, 20, radius=3, iris="G")
    return art.outlined("u")


def organs() -> list[Relief]:
    """For the jars: a brain, an eye, a heart and a hand."""
    found = [Relief(14, 16) for _ in range(4)]
    brain(found[0], 7, 7, across=5.8, down=4.4)
    found[1].line([(7, 9), (6, 12), (8, 14)], "B")
    eye(found[1], 7, 6, radius=4.6, iris="E")
    heart, hand = found[2:]
    heart.form(heart.stroke([(5, 6), (4, 2)], width=2.4), "iIj")
    heart.form(heart.stroke([(8, 6), (8, 2), (10, 2)], width=2.4), "bBp")
    heart.form(heart.oval(6.5, 8, 4.8, 3.8) | heart.oval(8, 11, 3, 3.4), "bbBBp", rounding=3)
    heart.line([(7, 6), (6, 9), (8, 12)], "b")
    for tip in (2, 7), (4.5, 2), (7.5, 1.5), (10.5, 3):
        hand.form(hand.stroke([(tip[0] * 0.6 + 3, 9), tip], width=1.8), "mMW")
    hand.form(hand.oval(7.5, 9.5, 3.4) | hand.rect(6, 10, 4, 4), "mMMW", rounding=2)
    hand.box(6, 14, 4, 1, "B")
    return found
