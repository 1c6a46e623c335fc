"""Which effects are drawn. Liquids and lights always are, and play is the same at every level."""

from statistics import median

NAMES = "LOW", "MEDIUM", "HIGH"
LOW, MEDIUM, HIGH = range(len(NAMES))
SAMPLES = 20  # frames between adjustments
SLOW = 1 / 55  # seconds


class Quality:
    """Starts high, and steps down while a window's frames are slow and that helps, unless the player has chosen."""

    def __init__(self) -> None:
        self.level = HIGH
        self.automatic = True
        self.is_settled = False  # frames were last found quick enough, or there is no lower level
        self.frames = 0  # that have been timed
        self._last_frame_seconds = 0.0
        self._seconds_at_high = 0.0
        self._samples: list[float] = []

    def __str__(self) -> str:
        return NAMES[self.level]

    @property
    def full_lighting(self) -> bool:
        """Shadows, normal maps, and a view outside that the room's lights leave alone."""
        return self.level >= MEDIUM

    @property
    def effects(self) -> bool:
        """Bloom, vignette, haze and shockwaves."""
        return self.level >= HIGH

    def cycle(self) -> None:
        """Go to the next level, as the player's choice."""
        self.level = (self.level + 1) % len(NAMES)
        self.automatic = False

    def record_frame(self, frame_seconds: float) -> None:
        """Note how long a frame took, and adjust the level every `SAMPLES` frames."""
        if frame_seconds == self._last_frame_seconds:  # a slow frame is followed by several updates, and counts once
            return
        self._last_frame_seconds = frame_seconds
        self.frames += 1
        self._samples.append(frame_seconds)
        if len(self._samples) == SAMPLES:
            if self.automatic:
                # The median passes over one long frame, such as the first, which compiles.
                self._adjust(median(self._samples))
            self._samples.clear()

    def _adjust(self, seconds: float) -> None:
        self.is_settled = self.level == LOW or seconds <= SLOW
        if self.level == HIGH:
            self._seconds_at_high = seconds
        if self.level == LOW:
            self.automatic = False
            no_faster = abs(seconds - self._seconds_at_high) < seconds / 10
            if no_faster:  # the display sets the pace, as one of 50 Hz does
                self.level = HIGH
        elif seconds > SLOW:
            self.level -= 1
