"""The local judge: which model reads which texts, and where it may accuse."""

import threading
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from grounds_pipeline.audit.judge.local.calibration import (
    error_rates,
    read_thresholds,
    scoring_version,
    shipped_calibration,
)
from grounds_pipeline.audit.judge.local.download import ENGLISH, MULTILINGUAL
from grounds_pipeline.audit.judge.local.loading import loaded_model, on_every_core
from grounds_pipeline.audit.judge.seam import Memory, unsure
from grounds_pipeline.core.errors import InputError
from grounds_pipeline.core.records.judgements import Case, Judgement, Stance
from grounds_pipeline.core.settings import Settings
from grounds_pipeline.core.text.language import language_of, language_of_claim

if TYPE_CHECKING:
    from grounds_pipeline.audit.judge.local.reader import ModelReader

# Doubt about some texts outranks an accusation from the others.
_PRECEDENCE = (Stance.SUPPORTS, Stance.UNSURE, Stance.OPPOSES, Stance.PARTIAL, Stance.SILENT)


class LocalJudge:
    """Thread-safe. A model is downloaded and loaded for the first case that needs it."""

    def __init__(self, settings: Settings, memory: Memory | None = None) -> None:
        self._folder, self._memory = settings.model_folder, memory
        shipped = shipped_calibration()
        self._scales = {"english": shipped.english, "multilingual": shipped.multilingual}
        if fitted := settings.judge_thresholds:
            own = {"thresholds": read_thresholds(fitted)}
            self._scales = {name: s.model_copy(update=own) for name, s in self._scales.items()}
        self._readers: dict[str, ModelReader] = {}
        self._unavailable, self._opening = "", threading.Lock()

    @property
    def identity(self) -> str:
        used = (scale.thresholds for scale in self._scales.values())
        limits = ",".join(f"{t.accuse_below}-{t.accept_from}" for t in used)
        return f"local/{ENGLISH.name.rpartition('/')[2]}/{scoring_version()}/{limits}"

    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        return on_every_core(self._judge, cases) if cases else []

    def _judge(self, case: Case) -> Judgement:
        """The English model is the better, so it takes whatever is English on both sides."""
        language = language_of_claim(case.claim, case.context)
        languages = [language_of(text) for text in case.texts]
        foreign = [{language, each} != {"en"} for each in languages]
        judgements: list[Judgement] = []
        for multilingual in sorted(set(foreign)) or [False]:
            if not (judgements and judgements[0].stance is Stance.SUPPORTS):
                # The other texts are blanked, so that each passage keeps its source's position.
                kept = {at: languages[at] for at, it in enumerate(foreign) if it == multilingual}
                texts = tuple(text * (at in kept) for at, text in enumerate(case.texts))
                judgements.append(
                    self._read(case.model_copy(update={"texts": texts}), language, kept)
                )
        return min(judgements, key=lambda judgement: _PRECEDENCE.index(judgement.stance))

    def _read(self, case: Case, language: str, of_texts: Mapping[int, str]) -> Judgement:
        """Outside English each model errs too often alone, so the two must agree."""
        others = set(of_texts.values())
        if {language, *others} == {"en"}:
            return self._read_by("english", case, language, others)
        judgement = self._read_by("multilingual", case, language, others)
        quoted = {of_texts[passage.source] for passage in judgement.passages} or others
        # The English model follows the measured languages, but cannot pick across two.
        if judgement.stance is Stance.UNSURE or quoted != {language} or _unmeasured({language}):
            return judgement
        second = self._read_by("english", case, language, {language}).stance
        agrees = (second is Stance.SUPPORTS) == (judgement.stance is Stance.SUPPORTS)
        return judgement if agrees and second is not Stance.UNSURE else unsure("a close call")

    def _read_by(self, name: str, case: Case, language: str, of_texts: set[str]) -> Judgement:
        from grounds_pipeline.audit.judge.local.looks import Look

        reader = self._reader(name)
        if reader is None:
            return unsure(self._unavailable, failed=True)
        look = Look(case, language, reader.model, wide=name == "multilingual")
        judgement = reader.judge(look)
        if judgement.stance in (Stance.SUPPORTS, Stance.UNSURE):
            return judgement
        if look.cut_short:
            return unsure("the text is too long to be read whole")
        if unmeasured := _unmeasured({language, *of_texts}):
            return unsure(f"the judge's errors are unmeasured in the language {unmeasured[0]}")
        if of_texts != {language} and not look.read_whole:
            return unsure("the text is in another language, and too long to be read whole")
        return judgement

    def _reader(self, name: str) -> "ModelReader | None":
        """None where the second model cannot be had: one foreign page must not stop an audit."""
        from grounds_pipeline.audit.judge.local.reader import ModelReader

        with self._opening:
            if name not in self._readers and (name == "english" or not self._unavailable):
                try:
                    model = loaded_model(
                        self._folder, ENGLISH if name == "english" else MULTILINGUAL
                    )
                except InputError as error:
                    if name == "english":
                        raise
                    self._unavailable = str(error)
                else:
                    scale = self._scales[name]
                    self._readers[name] = ModelReader(
                        name, model, scale, self.identity, self._memory
                    )
            return self._readers.get(name)


def _unmeasured(languages: set[str]) -> list[str]:
    return sorted(languages - error_rates().keys())
