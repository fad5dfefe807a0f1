from playwright.sync_api import expect

from tests.support import CASES, EXAMPLES

LABELS = CASES / "files" / "labels.csv"


def train(visitor):
    visitor.go("Training")
    visitor.select("Objective", "Our repair of xCLiMF")
    expect(visitor.listed("top ten").first).to_be_visible()


def test_a_survey_is_uploaded_corrected_and_trained_on(visit, write):
    heading, *answers = (line.split(",") for line in (EXAMPLES / "survey.csv").read_text(encoding="utf-8").splitlines())
    turned = "\n".join(";".join(column) for column in zip(["", *heading[1:]], *answers)).replace("Student ", "S")
    me = visit("data")
    me.upload("Ratings file", write(turned))
    me.press("a user in each row")
    expect(me.figure("Users")).to_have_text("10")
    expect(me.table("What was understood")).to_contain_text("Alien")
    me.page.get_by_role("button", name="Swap users and items").dblclick()
    expect(me.figure("Users")).to_have_text("12")
    me.settle()
    expect(me.figure("Users")).to_have_text("12")
    me.upload("Ratings file", CASES / "files" / "bad_word.csv")
    expect(me.text("Line 4 has the rating 'five'")).to_be_visible()
    expect(me.figure("Users")).to_have_text("12")
    train(me)
    titles = me.listed("top ten").all_inner_texts()
    assert len(titles) > 3
    assert set(titles) < set(heading)


def test_predictions_are_uploaded_and_traced_to_one_user(visit):
    me = visit("data")
    me.tab("Predictions")
    me.upload("Test ratings", EXAMPLES / "held-out.csv")
    me.upload("Predictions", EXAMPLES / "predictions.csv")
    me.choose("User", "u1")
    # 3 + 5 + 5 / log2 3 + 4 / 2 + 3 / log2 5, over 5 + 5 + 4 / log2 3 + 3 / 2 + 3 / log2 5
    expect(me.formula(r"\frac{14.4467}{15.3157} \approx 0.9433")).to_have_count(1)
    theirs = me.table("in other libraries").locator("tr", has_text="scikit-learn").locator("td").nth(1).inner_text()
    me.page.get_by_role("textbox", name="The number that you got").fill(theirs)
    me.page.keyboard.press("Enter")
    expect(me.table("Conventions that fit")).to_contain_text("1 / log2(rank + 1)")


def test_labels_stay_text_and_a_second_visitor_sees_none_of_them(visit, write):
    me = visit("data")
    me.upload("Ratings file", LABELS)
    for label in ("user_1", "Tom & Jerry", "100% Wolf", "$$x$$", "<b>C#</b>", "=1+1", "![p](p.png)"):
        expect(me.table("The first ratings")).to_contain_text(label)
    me.tab("Predictions")
    me.upload("Test ratings", LABELS)
    me.upload("Predictions", LABELS)
    me.press("perfect recommender")
    me.choose("User", "$$x$$")
    expect(me.table("rank by rank")).to_contain_text("<b>C#</b>")
    assert "\n'=1+1," in me.download("Results for each user").read_text(encoding="utf-8")
    me.upload("Predictions", write("user,item,score\n$$x$$,![p](p.png) :smile: www.a.org,1\n"))
    alert = me.page.get_by_test_id("stAlert").first
    assert "'![p](p.png) :smile: www.a.org'" in alert.inner_text().replace("\u2060", "")
    expect(alert.locator("a, img")).to_have_count(0)

    train(me)
    expect(me.page.locator(".playback")).to_contain_text("![p](p.png)")
    me.tab("Downloads")
    assert "\n'=1+1,1," in me.download("Everyone's top ten").read_text(encoding="utf-8")
    me.go("Compare")
    expect(me.table("rank by rank")).to_contain_text("Tom & Jerry")

    for path in ("data", me.address()):
        you = visit(path)
        assert not any(label in you.page.content() for label in ("user_1", "Wolf", "labels.csv"))
    expect(you.text("not loaded any ratings")).to_be_visible()
