"""3D views. Both sorts are one kind of call, so that at equal depth they keep the order in which they were made."""

from renderer.checks import Array
from renderer.drawlist.batches import Batch
from renderer.drawlist.rows import ID_MASK
from renderer.passes.job import Job, Step, Tools
from renderer.passes.models import ModelPass, StageCall
from renderer.passes.worlds import WorldPass


class ViewPass:
    def __init__(self, tools: Tools) -> None:
        self._models, self._worlds = ModelPass(tools), WorldPass(tools)

    def prepare(self, job: Job, batch: Batch, rows: Array, first: int) -> Step | None:
        subject = job.subjects[int(rows["word"][0]) & ID_MASK]
        if isinstance(subject, StageCall):
            return self._models.prepare(job, subject)
        return self._worlds.prepare(job, batch, rows, first)
