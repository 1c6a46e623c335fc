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


class DiverPose(NamedTuple):
    """In a frame of 32 by 32, with the feet at (16, 31). The far limbs come first."""

    head: tuple[int, int]
    hip: Joint
    legs: tuple[Limb, Limb]
    arms: tuple[Limb, Limb]
    eyes: str = "open"
    neck: Joint | None = None


def diver(pose: DiverPose) -> Relief:
    """One frame, painted from the far side to the near."""
    art = Relief(32, 32)
    x, y = pose.head
    neck = pose.neck or (x + 6.5, y + 14)
    spine = complex(*pose.hip) - complex(*neck)
    back = spine / abs(spine) * 1j * 5
    tank = [(neck[0] + back.real, neck[1] + back.imag - 1), (pose.hip[0] + back.real, pose.hip[1] + back.imag - 2)]
    art.form(art.stroke(tank, width=5), "TeEfF", rounding=2)

    def limbs(side: int, cloth: str, boot: str, glove: str) -> None:
        """Paint the far leg and arm for side 0, and the near ones with the torso between them for side 1."""
        knee, foot = pose.legs[side]
        elbow, hand = pose.arms[side]
        art.form(art.stroke([(pose.hip[0] + 1.5 - 3 * side, pose.hip[1]), knee, foot], width=3.2), cloth)
        art.form(art.rect(round(foot[0] - 2), round(foot[1] - 1), 5, 3, radius=1), boot)
        if side:
            art.form(art.stroke([neck, pose.hip], width=7.4), "bDOOo", rounding=2)
            belt = art.stroke([neck, pose.hip], width=7.4) & art.stroke(_across(pose.hip, back), width=1.2)
            art.where(belt, "r")
            art.where(belt & art.oval(pose.hip[0] + 1.5, pose.hip[1], 1.3), "y")
        arm = art.stroke([(neck[0] + 1 - 2.5 * side, neck[1] + 0.5), elbow, hand], width=2.8)
        art.darken(art.stroke([elbow, hand], width=4.4) & art.opaque).form(arm, cloth)
        art.form(art.oval(*hand, 1.9), glove)

    limbs(side=0, cloth="rbD", boot="NdsS", glove="VmM")
    limbs(side=1, cloth="DOo", boot="sSlL", glove="MWw")
    art.paste(Relief.from_text(HELMET).inflate(4), x, y)
    art.paste(Relief.from_text(EYES[pose.eyes]), x + 8, y + 6)
    return art.outlined("u")


def _across(point: Joint, way: complex) -> list[Joint]:
    """A line through `point` that reaches `way` to each side."""
    return [(point[0] + way.real * side, point[1] - 0.5 + way.imag * side) for side in (-1, 1)]


def idle(dip: int, eyes: str = "open") -> DiverPose:
    legs = ((18.5, 27), (19.5, 29)), ((13.5, 27), (13, 29))
    arms = ((20, 21 + dip), (21, 23 + dip)), ((13, 22 + dip), (13.5, 24 + dip))
    return DiverPose(head=(9, 5 + dip), hip=(15.5, 23.5 + dip / 2), legs=legs, arms=arms, eyes=eyes)


def run(step: int) -> DiverPose:
    legs: list[Limb] = [
        ((19, 26), (22, 28)), ((18, 27), (18, 29)), ((15, 27), (13, 29)), ((13, 26), (9, 27)),
        ((13, 26), (9, 24)), ((15, 27), (11, 25)), ((18, 25), (16, 27)), ((20, 24), (21, 26)),
    ]  # fmt: skip
    swing = (-1, -0.6, 0.2, 0.9, 1, 0.6, -0.2, -0.9)[step]
    dip = (0, 1, 0, -1)[step % 4]

    def arm(forward: float) -> Limb:
        elbow = 15.5 + 3 * forward, 22 + dip - abs(forward)
        hand = 16.5 + 6 * forward, 23 + dip - 2 * abs(forward)
        return elbow, hand

    far_leg = legs[(step + 4) % 8]
    return DiverPose(
        head=(10, 5 + dip), hip=(15, 23.5 + dip), legs=(far_leg, legs[step]), arms=(arm(-swing), arm(swing))
    )


def swim(step: int) -> DiverPose:
    kick = (-3, -1.5, 1.5, 3, 1.5, -1.5)[step]
    reach = (26, 24, 20, 16, 18, 23)[step]
    far_leg = (8, 22 - kick / 2), (4, 22 - kick)
    near_leg = (8, 22 + kick / 2), (4, 22 + kick)
    far_arm = (20, 24), (42 - reach, 26)
    near_arm = ((16 + reach) / 2, 24), (reach, 26 - abs(reach - 21) / 3)
    dip = 1 if step in (2, 3) else 0
    return DiverPose(
        head=(14, 9 + dip), hip=(11.5, 21.5), legs=(far_leg, near_leg), arms=(far_arm, near_arm), neck=(17, 20.5)
    )


def rise(flutter: int) -> DiverPose:
    legs = ((20, 24), (19, 26 + flutter)), ((14, 27), (12, 29))
    arms = ((22, 18), (25, 15 + flutter)), ((12, 21), (10, 23 + flutter))
    return DiverPose(head=(9, 4), hip=(15.5, 23), legs=legs, arms=arms, eyes="up")


def fall(flutter: int) -> DiverPose:
    legs = ((19, 26), (21, 28 - flutter)), ((14, 26), (11, 26 + flutter))
    arms = ((22, 19), (25, 16 + flutter)), ((10, 19), (6, 17 - flutter))
    return DiverPose(head=(9, 5), hip=(15.5, 23), legs=legs, arms=arms)


def hurt(flutter: int) -> DiverPose:
    legs = ((21, 23), (24, 24 + flutter)), ((18, 26), (21, 28))
    arms = ((19, 19), (23, 17)), ((9, 22), (5, 21 - flutter))
    return DiverPose(head=(6, 6 + flutter), hip=(15.5, 24), legs=legs, arms=arms, eyes="hurt")


def wave(swing: int) -> DiverPose:
    standing = idle(swing % 2, "shut")
    return standing._replace(arms=(((23, 18), (25 + swing, 13 + swing)), standing.arms[1]))


def climber(step: int) -> Relief:
    """From behind, on a ladder."""
    art = Relief(32, 32)
    reach = (2, 0, -2, 0)[step]
    for side in -1, 1:
        foot = 16 + 3 * side, 27 + reach * side
        hand = 16 + 8 * side, 12 - reach * side
        art.form(art.stroke([(16 + 2 * side, 22), foot], width=3.4), "DOo")
        art.form(art.rect(foot[0] - 2, foot[1], 4, 3, radius=1), "sSlL")
        art.form(art.stroke([(16 + 3 * side, 19), (16 + 8 * side, 17 - reach * side / 2), hand], width=2.8), "DOo")
        art.form(art.oval(*hand, 1.9), "MWw")
    art.form(art.stroke([(16, 18), (16, 22)], width=8), "bDOOo", rounding=2)
    art.form(art.oval(16, 11, 6.6, 6), "zRAayw", rounding=3, tone=0.08)
    art.form(art.rect(14, 3, 4, 3), "sSlL")
    art.form(art.stroke([(16, 17), (16, 22)], width=5), "TeEfF", rounding=2, edge="r")
    return art.outlined("u")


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
