"""What people do in a browser, for the tests that follow them through the site."""

PASSWORD = "correct horse battery"


def make_account(page, link, username):
    page.goto(link)
    page.get_by_label("Username").fill(username)
    page.fill("#id_password", PASSWORD)
    page.fill("#id_password_again", PASSWORD)
    for rules in page.get_by_label("I accept the rules").all():
        rules.check()
    page.click("main button[type=submit]")


def download(page, name):
    with page.expect_download() as started:
        page.locator("a", has_text=name).first.click()
    return started.value.path()


def tab(page, name):
    page.locator(".tabs").get_by_role("link", name=name, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
