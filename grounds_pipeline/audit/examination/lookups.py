"""What one examination works with. It asks for each page, search and judgement only once."""

from collections.abc import Iterable, Sequence
from functools import cache

from grounds_pipeline.audit.examination.queries import site_of
from grounds_pipeline.audit.examination.seam import Evidence, SearchedBefore
from grounds_pipeline.audit.examination.terms import terms
from grounds_pipeline.audit.judge.seam import Judge
from grounds_pipeline.audit.sources.origins import Document, Origin, origins_of
from grounds_pipeline.audit.sources.read import text_page
from grounds_pipeline.core.records.claims import Claim
from grounds_pipeline.core.records.dockets import Docket
from grounds_pipeline.core.records.evidence import Page, Query, Search
from grounds_pipeline.core.records.judgements import Case, Judgement
from grounds_pipeline.core.text.sentences import sentences_by_line

NO_WORDS = "the claim has no words to search for"


class Lookups:
    """Also a `Judge`, so that weighing several texts repeats none of the single judgements."""

    def __init__(
        self,
        evidence: Evidence,
        judge: Judge,
        docket: Docket | None,
        searched_before: SearchedBefore,
    ) -> None:
        self.docket = docket
        self.domains = docket.domains if docket else ()
        self.pages: dict[str, Page] = {}
        self.searches: dict[Query, Search] = {}
        self._evidence = evidence
        self._judge = judge
        self._searched_before = searched_before
        self._judgements: dict[Case, Judgement] = {}
        # These read whole pages, and one page is cited for many claims.
        self.sentences = cache(_sentences)
        self.given_page = cache(text_page)
        self.origins = cache(self._origins)
        self.stand_ins = evidence.stand_ins
        self.court_cases = cache(evidence.court_cases)

    @property
    def identity(self) -> str:
        return self._judge.identity

    def judge(self, cases: Sequence[Case]) -> list[Judgement]:
        if new := [case for case in dict.fromkeys(cases) if case not in self._judgements]:
            self._judgements.update(zip(new, self._judge.judge(new), strict=True))
        return [self._judgements[case] for case in cases]

    def fetch(self, urls: Iterable[str]) -> None:
        if new := [url for url in dict.fromkeys(urls) if url not in self.pages]:
            self.pages.update(self._evidence.pages(new))

    def search(self, queries: Iterable[Query], reuse_days: int) -> None:
        new = [query for query in dict.fromkeys(queries) if query not in self.searches]
        self.searches |= {query: Search(query=query, failure=NO_WORDS) for query in new}
        if worded := [query for query in new if query.q]:
            self.searches |= self._evidence.searches(worded, reuse_days=reuse_days)

    def search_for(self, claim: Claim, query: Query, reuse_days: int) -> Search:
        """Its outcome or, if it was not made, that of the same search in the claim's old words."""
        found = self.searches[query]
        for made in self._searched_before(claim) if found.failure and not found.searched_at else ():
            if (made.engine, site_of(made.q)) == (query.engine, site_of(query.q)):
                # A row does not say in which language, and release 0.1.0 asked in English.
                for language in (query.language, "en"):
                    former = Query(engine=made.engine, q=made.q, language=language)
                    self.search([former], reuse_days)
                    if not self.searches[former].failure:
                        return self.searches[former]
        return found

    def _origins(self, documents: tuple[Document, ...]) -> list[Origin]:
        return origins_of(documents, self.domains)


def _sentences(text: str) -> list[tuple[str, frozenset[str]]]:
    return [(sentence, terms(sentence)) for sentence in dict.fromkeys(sentences_by_line(text))]
