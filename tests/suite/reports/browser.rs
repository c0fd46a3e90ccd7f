//! The site, in a real browser. JavaScript is off, but for the search.

use super::game::Game;
use super::pages::eventful_week;
use super::webdriver::{Browser, serve};

/// The least contrast, by WCAG, between any text outside a picture and what lies behind it.
const LEAST_CONTRAST: &str = r#"(() => {
    const parts = colour => colour.match(/[\d.]+/g).map(Number);
    const linear = part => (part /= 255) <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
    const light = colour => [0.2126, 0.7152, 0.0722].reduce((sum, share, at) => sum + share * linear(parts(colour)[at]), 0.05);
    const behind = node => { const own = getComputedStyle(node).backgroundColor; return parts(own)[3] === 0 ? behind(node.parentElement) : own; };
    const has_text = node => !node.closest("svg") && [...node.childNodes].some(child => child.nodeType === 3 && child.data.trim());
    const ratios = [...document.body.querySelectorAll("*")].filter(has_text).map(node => light(getComputedStyle(node).color) / light(behind(node)));
    return Math.min(...ratios.map(ratio => Math.max(ratio, 1 / ratio)));
})()"#;

#[test]
fn a_reader_finds_eir_way_around_the_demo() {
    let game = Game::demo();
    game.site("site");
    let (url, browser) = (serve(game.path("site")), Browser::start());
    browser.emulate(1100, "light");
    browser.open(&format!("{url}index.html"));
    assert!(
        browser.evaluate("document.querySelector('.maps svg').getBoundingClientRect().width").as_f64()
            > Some(200.0)
    );
    let key = browser.text(".key");
    assert!(key.contains("A Ada") && key.contains("r Red"), "{key}");

    browser.click("//a[@class='card'][h3='The Grid']");
    let hp = game.json(&["show", "Ada"])["switches"]["HP"].to_string();
    browser.click(&format!("//tr[td/a='Ada']//a[@class='figure'][.='{hp}']"));
    let act = browser.text(":target");
    assert!(act.contains("Ada’s HP") && act.contains(&format!("→ {hp}")), "{act}");

    browser.click("//nav/a[.='Players']");
    browser.click("//a[h3='Ada']");
    assert!(browser.text("main").contains("Rusty Scimitar"));

    browser.click("//nav/a[.='Draws']");
    browser.click("//details[@class='chance']/summary");
    assert!(browser.text("details[open]").contains("luck/draw@2009-06-"));

    browser.click("//nav/a[.='What can I do?']");
    let links = browser.evaluate("[...document.querySelectorAll('.verbs .button')].map(link => link.href)");
    let to_move = "mailto:agora-business@example.org?subject=Move&body=I%20move%20north.";
    assert!(links.as_array().unwrap().iter().any(|link| link == to_move), "{links}");
}

#[test]
fn the_front_page_leads_to_all_that_the_week_brought() {
    let game = eventful_week();
    game.site("site");
    let (url, browser) = (serve(game.path("site")), Browser::start());
    let front = || browser.open(&format!("{url}index.html"));
    browser.emulate(360, "dark");
    front();
    let fill = |class: &str| {
        browser.evaluate(&format!("getComputedStyle(document.querySelector('.maps .{class}')).fill"))
    };
    assert_eq!([fill("paper"), fill("ground")], ["rgb(34, 32, 29)", "rgb(53, 50, 45)"]);
    assert_eq!(browser.evaluate("document.querySelectorAll('.maps svg').length"), 1);
    assert!(browser.text(".key").contains("Ada and Bo share (50, 50)"));

    browser.click("//section[h2='Rule changes']//a[.='Rule 101']");
    assert_eq!(browser.text("h1"), "Rule 101Tea");
    assert_eq!(browser.seen("details[open] ins"), "five");
    browser.click("//h2[.='Named in']/following::a[b='Proposal 1']");
    assert!(browser.seen("main").contains("Every clause took effect."));
    browser.click("//main/p/a[.='Ada']");
    assert!(browser.seen("main").contains("On The Grid, at (50, 50)"));

    front();
    browser.click("//section[h2='Judgements']//a[.='CFJ 1']");
    browser.click("//a[.='Read the judge’s message']");
    assert!(browser.seen(".text").contains("Nothing says that it must be hot."));

    front();
    browser.click("//section[h2='Rulings']//p[contains(., 'I move east')]/a");
    assert!(browser.seen(".told").contains("Bo’s Square: (50, 50) → (51, 50)"));

    front();
    browser.click("//a[@class='card'][h3='More cake']");
    assert!(browser.seen(".tally").starts_with("FOR\t1"));
    let vote = browser.evaluate("document.querySelector('.ballot a').href");
    assert!(vote.as_str().unwrap().ends_with("body=I%20vote%20FOR%20on%20Proposal%202."), "{vote}");

    front();
    browser.click("//a[.='Intent 1']");
    assert!(browser.seen(".safe").starts_with("It is safe to object until Fri 19 Jun 10:00 UTC."));

    browser.click("//nav/a[.='Draws']");
    browser.click("//li[@class='voided']//summary[contains(., 'Drawn')]");
    browser.click("//li[@class='voided']//a[.='its commitment']");
    browser.click("//li[@id][1]//a[starts-with(., 'the report of')]");
    assert!(browser.text("h1").contains("Luck"));

    // The mark of a linked act touches no other act's words, even where one sentence has several.
    browser.open(&format!(
        "{url}history/2009-06-15.html#act-{}.1",
        game.act_saying("I move south and").split('.').next().unwrap()
    ));
    let gap = "(act => act.nextElementSibling.getBoundingClientRect().top - act.getBoundingClientRect().bottom)(document.querySelector(':target:has(+ .goes-on)'))";
    assert!(browser.evaluate(gap).as_f64() >= Some(0.0));
    assert_eq!(browser.evaluate("getComputedStyle(document.querySelector(':target')).outlineStyle"), "none");
}

#[test]
fn rules_and_contracts_are_searched_together_with_scripts_or_without() {
    let game = eventful_week();
    game.site("site");
    let url = serve(game.path("site"));
    for (browser, has_scripts) in [(Browser::with_scripts(), true), (Browser::start(), false)] {
        browser.open(&format!("{url}library.html"));
        browser.type_in("//input", "KETTLE");
        browser.click("//button");
        browser.await_page("search.html");
        let found = browser.seen("main");
        assert!(found.contains("Rule 101: Tea") && found.contains("Members share a kettle."), "{found}");
        assert_eq!(found.contains("Rule 103") && found.contains("Scimitar"), !has_scripts);
        if has_scripts {
            browser.type_in("//input", " \"at five\"");
            assert!(browser.seen("#found").starts_with("1 of") && !browser.seen("main").contains("Members"));
        }
    }
}

#[test]
fn every_kind_of_page_fits_a_phone_and_is_legible_in_light_and_dark() {
    assert_fit_for_a_phone(
        &Game::busy(),
        &["holders/bartholomew", "holders/100-0", "history/", "reports/", "index", "players"],
    );
    let kinds = ["ada", "the-grid", "rule-101", "proposal-1", "proposal-2", "cfj-1", "promotor", "tea-club"];
    let holders = kinds.map(|kind| format!("holders/{kind}."));
    let others = ["archive/year", "lists/", "intents/", "rulings/"].map(String::from);
    let game = eventful_week();
    let site = game.site("site");
    let top = site.keys().filter(|path| !path.contains('/'));
    let is_issue = |path: &&String| path.starts_with("archive/") && path.ends_with("html");
    let last = [site.keys().find(is_issue), site.keys().rfind(|path| path.starts_with("messages/"))]
        .map(Option::unwrap);
    assert_fit_for_a_phone(
        &game,
        &holders.iter().chain(&others).chain(top).chain(last).map(String::as_str).collect::<Vec<_>>(),
    );
}

/// Tries each page whose path has one of these beginnings.
fn assert_fit_for_a_phone(game: &Game, kinds: &[&str]) {
    let mut pages: Vec<String> = game.site("site").into_keys().collect();
    assert_eq!(kinds.iter().find(|kind| !pages.iter().any(|path| path.starts_with(*kind))), None);
    pages.retain(|path| path.ends_with(".html") && kinds.iter().any(|kind| path.starts_with(kind)));
    let (url, browser) = (serve(game.path("site")), Browser::start());
    for page in pages {
        browser.open(&format!("{url}{page}"));
        let backgrounds = ["light", "dark"].map(|scheme| {
            browser.emulate(340, scheme);
            let contrast = browser.evaluate(LEAST_CONTRAST);
            assert!(contrast.as_f64() >= Some(4.5), "{page} in {scheme} has a contrast of {contrast}");
            browser.evaluate("getComputedStyle(document.body).backgroundColor")
        });
        assert_ne!(backgrounds[0], backgrounds[1], "{page}");
        let overflow =
            browser.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
        assert_eq!(overflow, 0, "{page} is wider than the screen");
    }
}
