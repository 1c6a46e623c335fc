"""The diver: a drawn helmet on a jointed body."""

from typing import NamedTuple

from .relief import Relief

Joint = tuple[float, float]
Limb = tuple[Joint, Joint]  # the knee and foot, or the elbow and hand

HELMET = """
    ......sSlLy...
    ....AadsSly...
    ..AaywyaaaAA..
    .AaywyaaaaaaA.
    .ayyyaayyyyyaR
    Aayaaayqqqqqya
    ARRAaaqqqqqqqa
    RtcRAaqqqqqqqa
    RCtRAaqtttttta
    ARRAAAatTTTTaR
    .RAAAAAaaaaaR.
    .zRRAAAARRRRz.
    ..AayaaaAAR...
"""
EYES = {"open": "w..w c..c c..c", "shut": ".... .... cc.cc", "up": "w..w c..c", "hurt": "p...p .w.w. p...p"}


class Pose(NamedTuple):
    """In a frame of 32 by 32, with the feet at (16, 31). The far limbs come first."""

    head: tuple[int, int]
    hip: Joint
    legs: tuple[Limb, Limb]
    arms: tuple[Limb, Limb]
    eyes: str = "open"
    neck: Joint | None = None


def diver(pose: Pose) -> Relief:
    art, (x, y) = Relief(32, 32), pose.head
    neck = pose.neck or (x + 6.5, y + 14)
    spine = complex(*pose.hip) - complex(*neck)
    back = spine / abs(spine) * 1j * 5
    tank = [(neck[0] + back.real, neck[1] + back.imag - 1), (pose.hip[0] + back.real, pose.hip[1] + back.imag - 2)]
    art.form(art.stroke(tank, 5), "TeEfF", 2)

    def limbs(side: int, cloth: str, boot: str, glove: str) -> None:
        (knee, foot), (elbow, hand) = pose.legs[side], pose.arms[side]
        art.form(art.stroke([(pose.hip[0] + 1.5 - 3 * side, pose.hip[1]), knee, foot], 3.2), cloth)
        art.form(art.rect(round(foot[0] - 2), round(foot[1] - 1), 5, 3, 1), boot)
        if side:
            art.form(art.stroke([neck, pose.hip], 7.4), "bDOOo", 2)
            belt = art.stroke([neck, pose.hip], 7.4) & art.stroke(_across(pose.hip, back), 1.2)
            art.where(belt, "r").where(belt & art.oval(pose.hip[0] + 1.5, pose.hip[1], 1.3), "y")
        arm = art.stroke([(neck[0] + 1 - 2.5 * side, neck[1] + 0.5), elbow, hand], 2.8)
        art.darken(art.stroke([elbow, hand], 4.4) & art.opaque).form(arm, cloth)
        art.form(art.oval(*hand, 1.9), glove)

    limbs(0, "rbD", "NdsS", "VmM")
    limbs(1, "DOo", "sSlL", "MWw")
    art.paste(Relief.from_text(HELMET).inflate(4), x, y)
    art.paste(Relief.from_text(EYES[pose.eyes]), x + 8, y + 6)
    return art.outlined("u")


def _across(point: Joint, way: complex) -> list[Joint]:
    return [(point[0] + way.real * side, point[1] - 0.5 + way.imag * side) for side in (-1, 1)]


def idle(dip: int, eyes: str = "open") -> Pose:
    legs = ((18.5, 27), (19.5, 29)), ((13.5, 27), (13, 29))
    arms = ((20, 21 + dip), (21, 23 + dip)), ((13, 22 + dip), (13.5, 24 + dip))
    return Pose((9, 5 + dip), (15.5, 23.5 + dip / 2), legs, arms, eyes)


def run(step: int) -> Pose:
    legs: list[Limb] = [
        ((19, 26), (22, 28)), ((18, 27), (18, 29)), ((15, 27), (13, 29)), ((13, 26), (9, 27)),
        ((13, 26), (9, 24)), ((15, 27), (11, 25)), ((18, 25), (16, 27)), ((20, 24), (21, 26)),
    ]  # fmt: skip
    swing, dip = (-1, -0.6, 0.2, 0.9, 1, 0.6, -0.2, -0.9)[step], (0, 1, 0, -1)[step % 4]
    far, near = (((15.5 + 3 * s, 22 + dip - abs(s)), (16.5 + 6 * s, 23 + dip - 2 * abs(s))) for s in (-swing, swing))
    return Pose((10, 5 + dip), (15, 23.5 + dip), (legs[(step + 4) % 8], legs[step]), (far, near))


def swim(step: int) -> Pose:
    kick, reach = (-3, -1.5, 1.5, 3, 1.5, -1.5)[step], (26, 24, 20, 16, 18, 23)[step]
    far, near = (((8, 22 + k / 2), (4, 22 + k)) for k in (-kick, kick))
    arms = ((20, 24), (42 - reach, 26)), (((16 + reach) / 2, 24), (reach, 26 - abs(reach - 21) / 3))
    return Pose((14, 9 + (step in (2, 3))), (11.5, 21.5), (far, near), arms, neck=(17, 20.5))


def rise(flutter: int) -> Pose:
    legs = ((20, 24), (19, 26 + flutter)), ((14, 27), (12, 29))
    return Pose((9, 4), (15.5, 23), legs, (((22, 18), (25, 15 + flutter)), ((12, 21), (10, 23 + flutter))), "up")


def fall(flutter: int) -> Pose:
    legs = ((19, 26), (21, 28 - flutter)), ((14, 26), (11, 26 + flutter))
    return Pose((9, 5), (15.5, 23), legs, (((22, 19), (25, 16 + flutter)), ((10, 19), (6, 17 - flutter))))


def hurt(flutter: int) -> Pose:
    legs = ((21, 23), (24, 24 + flutter)), ((18, 26), (21, 28))
    return Pose((6, 6 + flutter), (15.5, 24), legs, (((19, 19), (23, 17)), ((9, 22), (5, 21 - flutter))), "hurt")


def wave(swing: int) -> Pose:
    standing = idle(swing % 2, "shut")
    return standing._replace(arms=(((23, 18), (25 + swing, 13 + swing)), standing.arms[1]))


def animations() -> dict[str, tuple[list[Relief], int]]:
    """Frames, and the milliseconds that each lasts."""
    poses = {
        "idle": ([idle(step // 2 % 2, "shut" if step == 9 else "open") for step in range(12)], 190),
        "run": ([run(step) for step in range(8)], 60),
        "swim": ([swim(step) for step in range(6)], 110),
        "jump": ([rise(0), rise(1)], 90),
        "fall": ([fall(0), fall(1)], 90),
        "hurt": ([hurt(0), hurt(1)], 70),
        "wave": ([wave(swing) for swing in (0, 1, 2, 1)], 130),
    }
    return {name: ([diver(pose) for pose in listed], time) for name, (listed, time) in poses.items()}
