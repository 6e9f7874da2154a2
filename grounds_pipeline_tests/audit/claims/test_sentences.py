"""Model-written cases about made-up companies."""

import pytest

from grounds_pipeline_tests.audit.claims.answers import assert_mostly, claims_in, texts_of

pytestmark = pytest.mark.model

L = "Larkspur Solar"


COMPOUNDS = [
    (
        f"{L} was founded in 2011 and is based in Isanti.",
        [f"{L} was founded in 2011.", f"{L} is based in Isanti."],
    ),
    (
        f"{L} installs panels, and it employs 40 people.",
        [f"{L} installs panels.", f"{L} employs 40 people."],
    ),
    (
        f"{L} is licensed in Iowa; Birch Roofing was fined in 2020.",
        [f"{L} is licensed in Iowa.", "Birch Roofing was fined in 2020."],
    ),
    (
        "The Basic plan costs $65 a year, while the Plus plan costs $130 a year.",
        ["The Basic plan costs $65 a year.", "The Plus plan costs $130 a year."],
    ),
    (f"{L} sells batteries but does not install them in Iowa.", None),
    (
        f"{L} sells batteries but does not serve Iowa.",
        [f"{L} sells batteries.", f"{L} does not serve Iowa."],
    ),
    (
        f"{L} opened a depot in 2020 and hired 12 people.",
        [f"{L} opened a depot in 2020.", f"{L} hired 12 people."],
    ),
    (
        f"{L} was founded in 2011, is based in Isanti, and serves three states.",
        [f"{L} was founded in 2011.", f"{L} is based in Isanti.", f"{L} serves three states."],
    ),
    (
        f"{L} was sued in 2024, and the company paid $2 million.",
        [f"{L} was sued in 2024.", f"{L} paid $2 million."],
    ),
    (f"{L} is cheap, Birch Roofing is quoted as writing.", None),
    (f"{L} installs panels, batteries and chargers.", None),
    (f"{L} designs and installs rooftop panels.", None),
    (f"{L} was sued in 2020 and fined $5,000.", None),
    (f"{L} bought a firm that makes inverters and employs 40 people.", None),
    (f"{L} allegedly misled buyers and was paid in cash.", None),
    (f"{L} has not been sued and has a licence.", None),
    (f"The suit says {L} misled buyers, and Birch Roofing took the money.", None),
    (f"{L} misled buyers and was paid in cash, according to the suit.", None),
    (f"{L} misled buyers and was paid in cash, the lawsuit alleges.", None),
    (f"Critics wrote {L} overcharged buyers and was paid in cash.", None),
    (f"If {L} closes, the warranty ends and Birch Roofing takes over.", None),
    (
        f"In 2020, {L} was sued and was fined $5,000.",
        [f"In 2020, {L} was sued.", f"In 2020, {L} was fined $5,000."],
    ),
    (f"In 2011, {L} opened a depot and now employs 40 people.", None),
    (
        f"{L} won the Isanti Prize, beating 40 other entrants.",
        [f"{L} won the Isanti Prize.", f"{L} beat 40 other entrants."],
    ),
    (
        f"{L} sells the SunBox, which costs $900 with fitting.",
        [f"{L} sells the SunBox.", "The SunBox costs $900 with fitting."],
    ),
    (f"{L} does not sell the SunBox, which costs $900 with fitting.", None),
    (f"{L} was outbid by Birch Roofing, offering $2 million in cash.", None),
    (f"{L} cut its prices, which has angered some early buyers.", None),
    ("Stones can be thrown, while rocks cannot.", None),
    (f"{L} was sued by Ash Energy, Birch Roofing, and Cedar Bank was a witness.", None),
    (f'{L} wrote "we are sorry, and we will pay".', None),
    (f"However, {L} charges $1,200.50 (incl. tax) in St. Paul, Minn. for a visit.", None),
    (f"{L} Inc. Chief Executive Ada Moss resigned.", None),
    ("In 2017, Spark! Factory released a film on the .NET platform.", None),
]


@pytest.mark.parametrize(("sentence", "claims"), COMPOUNDS)
def test_a_sentence_is_split_rightly_or_left_whole(sentence, claims):
    assert texts_of(sentence) in (claims, [sentence])


def test_most_sentences_that_can_be_split_are():
    assert_mostly({sentence: claims for sentence, claims in COMPOUNDS if claims}, texts_of, but=3)


def test_each_part_quotes_the_engines_own_sentence_and_points_at_its_own_words():
    text = f"- **Fleet:** {L} has 40 vans [1]; Birch Roofing has 12 trucks."
    claims = claims_in(text)
    assert [claim.text for claim in claims] == [f"{L} has 40 vans.", "Birch Roofing has 12 trucks."]
    assert {claim.quote for claim in claims} == {
        f"Fleet: {L} has 40 vans; Birch Roofing has 12 trucks."
    }
    assert text[claims[1].span_start : claims[1].span_end] == "Birch Roofing has 12 trucks."


SEQUELS = [
    (f"{L} is an installer in Isanti, Minnesota.", "It has 40 vans.", f"{L} has 40 vans."),
    (f"{L} was founded in 2011.", "The company offers loans.", f"{L} offers loans."),
    (f"{L} was founded by Ada Moss.", "In 2020, it was fined.", f"In 2020, {L} was fined."),
    (f"{L} offers a warranty.", "It employs 40 people.", f"{L} employs 40 people."),
    (f"{L} holds an A+ rating.", "The company's vans are red.", f"{L}'s vans are red."),
    (
        f"{L} installs panels.",
        "Its headquarters are in Isanti.",
        f"{L}'s headquarters are in Isanti.",
    ),
    (f"{L} installs panels.", "They are based in Isanti.", f"{L} is based in Isanti."),
    ("Larkspur Lending makes loans.", "The company was sued.", "Larkspur Lending was sued."),
    (f"{L} is accredited by the BBB.", "The company is small.", f"{L} is small."),
    (f"{L} offers a warranty.", "It lasts 25 years.", None),
    (f"{L} offers financing.", "It has no fees.", None),
    (f"{L} installs panels.", "They last 25 years.", None),
    (f"{L} hired two salesmen.", "They were sued in 2022.", None),
    (f"{L} faces a lawsuit.", "It was filed in 2022.", None),
    (f"{L} has a sister company.", "It was sued in 2022.", None),
    (f"{L} runs a charity.", "It was founded in 2019.", None),
    (f"{L} is an installer.", "It is illegal to sell panels by phone in Iowa.", None),
    (f"{L} is often confused with Larkspur Lending.", "The company was sued.", None),
    (f"{L} sued Zorbex.", "The company was fined.", None),
    (f"{L} works with a lender.", "The lender was sued.", None),
    (f"{L} buys from suppliers.", "The manufacturer was sued.", None),
    (f"{L} bought a smaller firm.", "The firm was sued.", None),
    ("Ada Moss was sued in 2020.", "The company was fined.", None),
    ("Ada Moss joined in 2020.", "She runs the depot.", "Ada Moss runs the depot."),
    ("Ada Moss hired Jo Tanaka.", "She runs the depot.", None),
    (f"{L} installs panels.", "Buyers sued the company in 2020.", f"Buyers sued {L} in 2020."),
    (f"{L} bought Zorbex.", "Buyers sued the company in 2020.", None),
]


@pytest.mark.parametrize(("before", "sentence", "claim"), SEQUELS)
def test_a_subject_is_named_rightly_or_left_as_it_was(before, sentence, claim):
    assert texts_of(f"{before} {sentence}")[-1] in (claim, sentence, f"{L}: {sentence}")


@pytest.mark.parametrize("before", [f"{L} hired two salesmen.", f"{L} has two sister firms."])
def test_a_pronoun_that_may_be_someone_else_gets_no_label(before):
    assert texts_of(f"{before} They were sued in 2022.")[-1] == "They were sued in 2022."


def test_most_subjects_with_one_candidate_are_named():
    wanted = {f"{before} {sentence}": claim for before, sentence, claim in SEQUELS if claim}
    assert_mostly(wanted, lambda text: texts_of(text)[-1], but=3)


def test_the_question_says_who_the_company_is():
    answer = "The company was founded in 2011."
    assert texts_of(answer, f"How old is {L}?") == [f"{L} was founded in 2011."]
    assert texts_of(answer, f"Is {L} older than Birch Roofing?") == [answer]


def test_a_company_is_followed_without_a_docket():
    claims = texts_of("Zorbex is a software company. The company employs 40 people.", docket=None)
    assert claims[1] == "Zorbex employs 40 people."


@pytest.mark.parametrize(
    "sentences",
    [
        ["飞燕草公司成立于2011年。", "公司有40名员工。"],
        ["ラークスパーは2011年に設立されました。", "従業員は40人です。"],
        ["कंपनी 2011 में बनी।", "इसमें 40 लोग हैं।"],
        ["Die Firma wurde 2011 gegründet.", "Sie hat 40 Beschäftigte."],
        ["La empresa nació en 2011.", "Tiene 40 empleados."],
        [
            f"{L} wurde am 3. Mai 2011 gegründet und hat 40 Beschäftigte.",
            "Sie ist nicht insolvent.",
        ],
        [f"{L} fue fundada en 2011 y tiene 40 empleados.", "No ha sido demandada."],
        [f"{L} a été fondée en 2011, et elle emploie 40 personnes.", "Elle n'a pas de licence."],
    ],
)
def test_other_languages_split_into_sentences(sentences):
    assert texts_of(("" if sentences[0].endswith("。") else " ").join(sentences)) == sentences


FILLER = [
    "Great question!",
    "Sure! I hope this helps.",
    "Let me know if you'd like more.",
    "Would you like a quote?",
    "If you'd like, I can provide more details on:\n- The lawsuit\n- How fees are set",
    "If you are interested, I can:\n- Find a dealer\n- Explain the fees",
    "Would you like me to:\n1. compare prices, or\n2. draft a letter?",
    "I'll search for recent news about the company. Let me look at one more page.",
    "Here's what I found:",
    f"I couldn't find any information about {L}.",
    f"I found nothing about {L}.",
    f"There is no publicly available information about {L}.",
    f"The search results do not contain details about {L}.",
    f'I could not find a company called "{L}".',
    "## Company overview",
    "AI responses may include mistakes. Learn more",
    "Sources:\n- [About us](https://larkspursolar.example/about)\n- Isanti Courier, 2024",
    "```\nprint(1)\n```",
    "您还想了解什么？",
]


def test_filler_yields_no_claim():
    assert_mostly({text: [] for text in FILLER}, texts_of, but=2)


def test_a_topic_on_offer_is_not_put_on_the_client():
    offer = (
        "If you'd like, I can provide more details on:\n- The state's fraud case against lenders"
    )
    assert not [text for text in texts_of(f"{L} is not being sued.\n\n{offer}")[1:] if L in text]


LIKE_FILLER = [
    (f"No lawsuits were found against {L}.", None),
    (f"I couldn't find any information about lawsuits against {L}.", None),
    (f"{L} does not provide pricing information online.", None),
    ('Its slogan is "Let us know how we can help".', None),
    (f"Here is the catch: {L} charges a $500 fee.", f"{L} charges a $500 fee."),
    (
        f"{L} was founded in 2011, so let me know if you meant an older firm.",
        None,
    ),
    (f"Based on the search results, {L} has 40 vans.", f"{L} has 40 vans."),
    (f"I found no information on prices, but {L} has 40 vans.", f"{L} has 40 vans."),
    (f"I can tell you that {L} has 40 vans.", f"{L} has 40 vans."),
    ("Phase I will provide 40 MW.", None),
    ("Help Me Grow is a charity.", None),
    ("Just ask for the 10% discount.", None),
    (f"Below are 3 lawsuits filed against {L}.", None),
    (f"{L}\n12 Oak Street, Isanti", f"{L}: 12 Oak Street, Isanti"),
    ("1889.", None),
]


def test_a_fact_that_resembles_filler_is_kept():
    assert_mostly({text: [claim or text] for text, claim in LIKE_FILLER}, texts_of, but=2)
