"""The pages in real Chromium."""

import re
from contextlib import ExitStack

import pytest

from exgen.course.adjusting import release
from tests.sample import submit

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
Axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="axe-core is not installed").Axe
expect = playwright.expect
expect.set_options(timeout=30_000)

PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}
WIDGETS = """
    title: Every widget
    statement: '{{ figure("points", points=[[0, 0], [2, 0], [0, 2]], names=["P", "Q", "R"]) }}'
    parts:
      grid: {prompt: Fill it., kind: table, rows: [$a$, $b$], columns: [$c$, $d$], reference: "[[0.5, 2], [3, 4]]"}
      signs: {prompt: Label them., kind: list, entries: labels, length: 3, reference: "+ - +"}
      pair:
        {prompt: Two., kind: construction, shape: points, count: 2, verifier: refusal, reference: "[(2, 3), (-4, 0)]"}
      ticks: {prompt: Primes?, kind: choice, multiple: true, options: [two, three, four], reference: [two, three]}
"""
VERIFIER = "def refusal(points):\n    return None if set(points) == {(2, 3), (-4, 0)} else 'Not those.'"


@pytest.fixture
def visit(server, browser):
    """Opens a page as a new student, or as someone named. No page may break its policy or ask another site."""
    server.host.write("problems/widgets.yaml", WIDGETS)
    server.host.write("problems/widgets.py", VERIFIER)
    server.host.write("assignments/widgets.yaml", "problems: [widgets]")
    faults = []

    def open_page(path, id=None, role="student", **options):
        context = stack.enter_context(browser.new_context(base_url=server.url, **options))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(server.url) or faults.append(request.url))
        page.id = id or server.host.newcomer()
        page.goto(path)
        page.get_by_label("Your token").fill(server.host.token(page.id, role))
        with page.expect_navigation():
            page.keyboard.press("Enter")
        if path.startswith("/assignments") and options.get("java_script_enabled", True):
            page.wait_for_selector("main[data-ready]")
        return page

    with ExitStack() as stack:
        yield open_page
    assert faults == []


def send(page, label, word):
    page.get_by_role("button", name=f"Submit {label}").click()
    expect(page.locator(f"#result-{label}")).to_contain_text(word)


def reload(page):
    page.reload()
    page.wait_for_selector("main[data-ready]")


def click_board(page, x, y):
    board = page.locator(".board svg")
    board.scroll_into_view_if_needed()
    place = "(svg, [x, y]) => new DOMPoint(20 * x, -20 * y).matrixTransform(svg.getScreenCTM()).toJSON()"
    at = board.evaluate(place, [x, y])
    page.mouse.click(at["x"], at["y"])


def assert_usable(page):
    violations = Axe().run(page).response["violations"]
    assert [(each["id"], [node["html"] for node in each["nodes"]]) for each in violations] == [], page.url
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url


def test_an_answer_is_previewed_kept_as_a_draft_and_marked(visit):
    page = visit("/assignments/hw1")
    assert page.locator(".prose math").first.bounding_box()["width"] > 20
    page.fill("[name='2a']", "np(1-")
    expect(page.locator("#preview-2a")).to_contain_text("stops too soon")
    page.fill("[name='2a']", "(np - np^2)/1")
    expect(page.locator("#preview-2a mfrac")).to_be_visible()
    page.fill("[name='4a']", "Two\nlines")
    page.get_by_label("green").check()

    reload(page)
    expect(page.locator("[name='4a']")).to_have_value("Two\nlines")
    expect(page.get_by_label("green")).to_be_checked()
    expect(page.locator("#part-2a .draft")).to_be_visible()
    send(page, "2a", "Correct")
    expect(page.locator("#part-2a .draft")).to_be_hidden()
    expect(page.locator("#part-4a .draft")).to_be_visible()
    expect(page.locator(".total")).to_have_text("1 / 8")

    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading")).to_have_text("Sign in")
    assert page.evaluate("localStorage.length") == 0
    assert page.goto("/assignments/hw1").status == 401


def test_widgets_build_answers_with_a_mouse(visit):
    page = visit("/assignments/widgets")
    page.get_by_label("1a, row 1, column 1").fill("0,5")
    send(page, "1a", "Fill in every cell")
    paste = """cell => { const clipboardData = new DataTransfer(); clipboardData.setData("text", "2\\r\\n4\\r\\n");
        cell.dispatchEvent(new ClipboardEvent("paste", {clipboardData})) }"""
    page.get_by_label("1a, row 1, column 2").evaluate(paste)
    page.get_by_label("1a, row 2, column 1").fill("3")
    for index in (0, 1, 1, 2):
        page.locator(".point").nth(index).click(force=True)
    for x, y in ((2, 3), (5, 5), (1, 1), (5, 5), (-4, 0)):  # the third is one too many, and the fourth takes one away
        click_board(page, x, y)
    expect(page.locator("[name='1c']")).to_have_value("(2, 3), (-4, 0)")
    for name in ("None of these", "two", "three"):
        page.get_by_role("checkbox", name=name).check()

    for _ in range(2):  # as drafts, and then as stored
        reload(page)
        expect(page.locator(".marks .plus")).to_have_count(2)
        expect(page.locator(".board .placed")).to_have_count(2)
        expect(page.get_by_label("1a, row 1, column 1")).to_have_value("0,5")
        for label in ("1a", "1b", "1c", "1d"):
            if page.get_by_role("button", name=f"Submit {label}").is_visible():
                send(page, label, "Correct")
    expect(page.locator(".total")).to_have_text("4 / 4")


def test_a_table_sent_from_the_terminal_fills_the_grid(visit, server):
    page = visit("/assignments/widgets")
    submit(
        server.host.course, server.host.course.assignment("widgets"), page.id, {"1a": "[[1/2 2] [3 5]]", "1b": "101"}
    )
    reload(page)
    assert [cell.input_value() for cell in page.locator(".grid input").all()] == ["0.5", "2", "3", "5"]
    expect(page.locator(".marks .plus")).to_have_count(2)


def test_widgets_build_answers_with_a_keyboard(visit):
    page = visit("/assignments/widgets")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def tab_to(selector):
        for _ in range(40):
            press("Tab")
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        pytest.fail(f"The keyboard does not reach {selector}.")

    tab_to(".grid input")
    press(".", "5", "Enter", "3", "Enter", "2", "Enter", "4", "Enter", "Enter")
    tab_to(".signs input")
    press("Space", "Tab", "ArrowRight", "Tab", "Space", "Enter")
    tab_to(".board svg")
    press(*["ArrowLeft"] * 4, "Enter", *["ArrowRight"] * 6, *["ArrowUp"] * 3, "Space")
    tab_to("[name='1c']")
    press("Enter")
    for letter in ("two", "three"):
        value = page.get_by_role("checkbox", name=letter).get_attribute("value")
        page.locator("#part-1c .send button").focus()
        tab_to(f"[name='1d'][value='{value}']")
        press("Space")
    press("Enter")
    expect(page.locator(".verdict.correct")).to_have_count(4)
    expect(page.locator("#result-1d")).to_be_focused()  # its controls are now disabled


def test_plain_forms_work_without_javascript(visit):
    page = visit("/assignments/widgets", java_script_enabled=False)
    page.fill("[name='1c']", "(2,3) (-8/2,0)")
    page.get_by_role("button", name="Preview 1c").click()
    expect(page.locator("#preview-1c")).to_contain_text("(2, 3), (-4, 0)")
    expect(page.locator("#left-1c")).to_contain_text("3 attempts left")
    send(page, "1c", "Correct")
    page.reload()
    expect(page.locator("#left-1c")).to_contain_text("2 attempts left")
    for cell, text in zip(page.locator(".grid input").all(), ("1/2", "2", "3", "4"), strict=True):
        cell.fill(text)
    send(page, "1a", "Correct")
    for name, sign in zip("PQR", ("positive", "negative", "positive"), strict=True):
        page.get_by_role("radiogroup", name=f"Label of {name}").get_by_label(sign).check()
    send(page, "1b", "Correct")
    for name in ("None of these", "two"):
        page.get_by_role("checkbox", name=name).check()
    send(page, "1d", "not both")


def test_without_javascript_one_part_is_sent_and_the_others_keep_their_text(visit, server):
    server.host.write("assignments/plain.yaml", "problems: [widgets, chain]")
    page = visit("/assignments/plain", java_script_enabled=False)
    page.get_by_label("1a, row 2, column 1").fill("3")
    page.get_by_role("radiogroup", name="Label of Q").get_by_label("negative").check()
    page.get_by_role("checkbox", name="two").check()
    page.fill("[name='2b']", "12")
    page.fill("[name='2a']", "5")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Nothing was submitted")
    expect(page.locator(".verdict")).to_have_count(0)
    send(page, "2a", "Incorrect")
    server.host.write("assignments/plain.yaml", "problems: [colour, widgets, chain]")
    page.get_by_role("button", name="Preview 2b").click()

    expect(page.get_by_label("2a, row 2, column 1")).to_have_value("3")
    expect(page.get_by_role("radiogroup", name="Label of Q").get_by_label("negative")).to_be_checked()
    expect(page.get_by_role("checkbox", name="two")).to_be_checked()
    expect(page.locator("[name='3b']")).to_have_value("12")
    unsent = page.locator("form:has(.draft:visible)").all()
    assert [each.get_attribute("id") for each in unsent] == ["part-2a", "part-2b", "part-2d", "part-3b"]
    expect(page.locator(".verdict")).to_have_count(1)


def test_without_javascript_a_refused_form_hands_back_all_that_was_typed(visit, server):
    server.host.write("assignments/lapsing.yaml", "problems: [widgets, essay]")
    page, essay = visit("/assignments/lapsing", java_script_enabled=False), "Since <b>x</b> > 0,\n  it holds."
    page.get_by_label("1a, row 2, column 1").fill("3")
    page.fill("[name='2a']", essay)
    page.context.clear_cookies()
    page.get_by_role("button", name="Submit 2a").click()
    assert [text.strip() for text in page.locator("#typed pre").all_text_contents()] == ["3", essay]
    page.get_by_label("Your token").fill(server.host.token(page.id))
    with page.context.expect_page() as tab:
        page.get_by_role("button", name="Sign in").click()
    expect(tab.value.locator("#part-2a")).to_be_visible()
    page.get_by_role("button", name="Put it back").click()
    expect(page.locator("#refusal")).to_contain_text("earlier sign-in")
    page.get_by_role("button", name="Put it back").click()
    expect(page.get_by_label("1a, row 2, column 1")).to_have_value("3")
    expect(page.locator("[name='2a']")).to_have_value(essay)
    expect(page.locator(".verdict")).to_have_count(0)

    release(server.host.course, server.host.course.assignment("lapsing"))
    page.get_by_role("button", name="Submit 1b").click()
    expect(page.locator("#part-2a .notice")).to_contain_text(f"Typed, and not submitted: {essay}")


def test_the_answer_that_counts_is_never_hidden_by_a_later_slip(visit, server):
    host = server.host
    host.write("assignments/slips.yaml", "feedback: on_release\nproblems: [chain, widgets]")
    page, assignment = visit("/assignments/slips"), host.course.assignment("slips")
    key = host.keys(page.id, "slips")["1a"]
    for text, told in ((key, "Saved"), ("2(", f"{key} still stands")):
        page.fill("[name='1a']", text)
        send(page, "1a", told)
    release(host.course, assignment)
    reload(page)
    expect(page.locator("#result-1a .verdict")).to_contain_text("Correct")
    expect(page.locator("#left-1b")).to_have_text("– / 1")
    expect(page.locator("#more-2c")).to_contain_text("One answer")

    page.goto("/assignments/hw1")
    reload(page)
    key = host.keys(page.id)["1a"]
    for text, told in ((key, "Correct"), ("5", f"{key} is the one that counts")):
        page.fill("[name='1a']", text)
        send(page, "1a", told)


def test_a_long_label_stays_on_one_line_of_a_phone(visit, server):
    server.host.write("assignments/long.yaml", f"problems: [{'chain, ' * 10}]")
    page = visit("/assignments/long", **PHONE)
    short, long = (page.locator(f"#ask-{label} .number").bounding_box() for label in ("1a", "10b"))
    assert long["height"] == short["height"] and long["width"] > short["width"]


def test_a_lost_reply_is_retried_at_no_cost(visit, server):
    page = visit("/assignments/hw1")
    page.fill("[name='1a']", "5")
    expect(page.locator("#preview-1a")).to_contain_text("5")
    page.route("**/hw1", lambda route: (route.fetch(), route.abort()), times=1)
    send(page, "1a", "Incorrect")
    expect(page.locator("#result-1a")).to_contain_text("given before")
    expect(page.locator("#left-1a")).to_contain_text("2 attempts left")

    page.context.clear_cookies()
    page.fill("[name='1a']", "6")
    send(page, "1a", "signed out")
    expect(page.locator("#part-1a .draft")).to_be_visible()
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Your token").fill(server.host.token(page.id))
    page.keyboard.press("Enter")
    expect(page.locator("[name='1a']")).to_have_value("6")


def test_an_answer_from_before_an_edit_goes_to_the_problem_that_was_shown(visit, server):
    server.host.write("assignments/moving.yaml", "problems: [spread, chain]")
    page = visit("/assignments/moving")
    page.fill("[name='2a']", "a draft")
    server.host.write("assignments/moving.yaml", "problems: [chain, spread]")
    page.fill("[name='1a']", "np(1-p)")
    page.get_by_role("button", name="Submit 1a").click()
    expect(page.locator("#stale")).to_contain_text("It was stored")
    expect(page.locator("#result-2a")).to_contain_text("Correct")
    expect(page.locator("[name='1a']")).to_have_value("a draft")


def test_a_link_signs_in_once_and_leads_to_a_token(server, browser, exgen):
    link = exgen("token", "ann", "--link", "--url", server.url, cwd=server.host.root).stdout.strip()
    for heading in ("Assignments", "Sign in"):
        with browser.new_context(timezone_id="Asia/Tokyo", locale="en-GB") as context:
            page = context.new_page()
            page.goto(link)
            expect(page.locator("#token-help")).to_contain_text("works once")
            assert "exl_" not in page.url
            with page.expect_navigation():
                page.keyboard.press("Enter")
            expect(page.locator("h1")).to_have_text(heading)
            if heading == "Assignments":
                expect(page.locator("time").first).to_contain_text(re.compile("11 Mar 2099, 12:59"))
                page.get_by_role("link", name="Terminal").click()
                page.get_by_role("button", name="Get a CLI token").click()
                token = page.locator("#token").inner_text()
    with server.client(headers={"Authorization": f"Bearer {token}"}) as client:
        assert client.get("/api/v1/me").json()["id"] == "ann"


def test_staff_review_and_override_and_a_students_text_stays_text(visit, server):
    markup = "</textarea></pre><img src=x onerror=alert(1)> {{ 7 * 7 }} $x$"
    student = visit("/assignments/hw1", "cy")
    student.fill("[name='4a']", markup)
    send(student, "4a", markup)

    page = visit("/staff/review", "Dr Lee", "staff")
    item = page.locator("section", has_text="Cy <b>Chen</b>")
    expect(item.locator(".typed")).to_have_text(markup)
    item.get_by_label("Points of 4").fill("5")
    item.get_by_label("Feedback").fill("Nearly <i>there</i>.")
    item.get_by_role("button", name="Give points").click()
    expect(page.get_by_role("alert")).to_contain_text("out of 4")
    item.get_by_label("Points of 4").fill("2,5")
    item.get_by_role("button", name="Give points").click()
    expect(page.get_by_role("status")).to_contain_text("Gave 2.5")

    page.get_by_role("link", name="Scores").click()
    page.get_by_role("row", name="Chen").get_by_role("link", name="2.5").click()
    page.get_by_label("Part").select_option("1b")
    page.get_by_label("Points").fill("1")
    page.get_by_label("Why").fill("Shown in office hours")
    page.get_by_role("button", name="Set points").click()
    expect(page.locator(".steps li").first).to_contain_text("Dr Lee · Shown in office hours")
    assert page.locator("main img").count() == 0

    reload(student)
    expect(student.locator(".total")).to_have_text("3.5 / 8")
    expect(student.locator("[name='4a']")).to_have_value(markup)
    expect(student.locator("#result-4a")).to_contain_text("Nearly <i>there</i>.")
    assert "office hours" not in student.content()

    page.get_by_label("Part").select_option("1b")
    page.get_by_label("Why").fill("A mistake")
    page.get_by_role("button", name="Remove override").click()
    expect(page.locator(".total")).to_have_text("2.5 / 8")
    assert "cy,Cy <b>Chen</b>,,cy@example.edu," in page.request.get("/staff/gradebook.csv").text()


def test_staff_settle_a_paper_that_names_nobody_known(visit, server, exgen, tmp_path):
    id = server.host.newcomer()
    (tmp_path / "paper.txt").write_text(f"student: nobody\n1a: {server.host.keys(id)['1a']}", encoding="utf-8")
    exgen("grade", "hw1", tmp_path / "paper.txt", "--format", "none", cwd=server.host.root)
    page = visit("/staff/review", "Dr Lee", "staff")
    assert_usable(page)
    item = page.locator("section", has_text="paper.txt")
    item.get_by_label("Student's id").fill(id)
    item.get_by_role("button", name="Mark it").click()
    expect(page.get_by_role("alert")).to_contain_text("no sheet code")
    item.get_by_label("Sheet", exact=True).fill("latest")
    item.get_by_role("button", name="Mark it").click()
    expect(page.get_by_role("status")).to_contain_text(f"Marked for {id}")
    page.goto(f"/staff/history?assignment=hw1&student={id}")
    expect(page.locator(".total")).to_have_text("1 / 8")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_every_page_passes_axe_and_fits_the_screen(visit, server, device):
    host, page = server.host, visit("/assignments/widgets", **device)
    host.write(f"assignments/{page.id}.yaml", "problems: [joint-marginal, build-unrealisable-labelling, erm-pick]")
    release(host.course, host.course.assignment(page.id))
    for answers in ({"1a": "1", "2a": "np("}, {"1a": "2^19", "1b": "524295", "3a": "A", "4a": "So. " * 50}):
        submit(host.course, host.course.assignment("hw1"), page.id, answers)
    page.locator(".point").first.click(force=True)
    expect(page.locator("#preview-1b")).to_contain_text("label")
    assert_usable(page)
    for path in ("/assignments/hw1", f"/assignments/{page.id}", "/", "/account", "/signin", "/enter", "/nothing"):
        page.goto(path)
        assert_usable(page)
    staff = visit("/staff", "Dr Lee", "staff", **device)
    for path in ("/staff", "/staff/review", f"/staff/history?assignment=hw1&student={page.id}"):
        staff.goto(path)
        assert_usable(staff)
