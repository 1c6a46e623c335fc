"""How much is drawn. It changes nothing about play."""

from statistics import median

NAMES = "LOW", "MEDIUM", "HIGH"
SAMPLES = 20  # frames between verdicts
SLOW = 1 / 55  # seconds


class Quality:
    """Starts high, and steps down while a window's frames are slow and that helps, unless the player has chosen."""

    def __init__(self) -> None:
        self.level = len(NAMES) - 1
        self.automatic = True
        self._last = self._at_high = 0.0
        self._times: list[float] = []

    def __str__(self) -> str:
        return NAMES[self.level]

    @property
    def shaders(self) -> bool:
        """Real liquids, lights and layers of parallax. Without them all is plain sprites and tiles."""
        return self.level >= 1

    @property
    def finery(self) -> bool:
        """Real liquids in the jars too, and screen effects."""
        return self.level >= 2

    def cycle(self) -> None:
        self.level, self.automatic = (self.level + 1) % len(NAMES), False

    def watch(self, frame_seconds: float) -> None:
        if frame_seconds == self._last:  # a slow frame is followed by several updates, and counts once
            return
        self._last = frame_seconds
        self._times.append(frame_seconds)
        if len(self._times) == SAMPLES:
            if self.automatic:
                self._judge(median(self._times))  # it passes over one long frame, such as the first, which compiles
            self._times.clear()

    def _judge(self, seconds: float) -> None:
        if self.finery:
            self._at_high = seconds
        if not self.level:
            self.automatic = False
            if abs(seconds - self._at_high) < seconds / 10:  # the display sets the pace, as one of 50 Hz does
                self.level = len(NAMES) - 1
        elif seconds > SLOW:
            self.level -= 1
