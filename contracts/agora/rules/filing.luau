--!strict
-- Clause 9: categories, the order of the rules, and annotations.

local history = require("./history")

local filing = { UNSORTED = "Other Rules" }

-- The first rules keep the order that they came in, and later ones follow by number.
function filing.in_order(): { Holder }
    local rules, place: { [Holder]: number } = members("rule"), {}
    for index, rule in rules do
        place[rule] = rule.Place or 1e9 + index
    end
    table.sort(rules, function(left: Holder, right: Holder)
        return place[left] < place[right] or place[left] == place[right] and left.name < right.name
    end)
    return rules
end

local function in_category(name: string): { Holder }
    local found = {}
    for _, rule in filing.in_order() do
        if string.lower(rule.Category or filing.UNSORTED) == name:lower() then
            table.insert(found, rule)
        end
    end
    return found
end

local function category_called(name: string): { Holder }
    local rules = in_category(name)
    check(#rules > 0, `no category is called "{name}"`)
    return rules
end

-- With no `mark`, they go to the end.
local function move(moved: { Holder }, mark: Holder?, side: string)
    check(not table.find(moved, mark :: Holder), "nothing can be moved beside itself")
    local order: { Holder } = {}
    for _, rule in filing.in_order() do
        if not table.find(moved, rule) then
            table.insert(order, rule)
        end
    end
    local at = if mark
        then table.find(order, mark) :: number + (if side == "after" then 1 else 0)
        else #order + 1
    for index, rule in moved do
        table.insert(order, at + index - 1, rule)
    end
    for place, rule in order do
        rule.Place = place
    end
end

local function filed(name: string, help: string, example: string, says: { string }, act: (any, string) -> ())
    instruction {
        name = name,
        clause = "9",
        help = help,
        example = example,
        says = says,
        act = function(instrument, said)
            check(
                instrument.Applied or is(instrument, "instrument") == false and (instrument.Power or 0) > 0,
                `{instrument} cannot arrange the ruleset`
            )
            act(said, history.cause(instrument))
        end,
    }
end

words { name = "side", values = { "before", "after" }, aliases = { above = "before", below = "after" } }

local CATEGORY = "[the] category <category: name>"

filed("categorise", "Put a rule at the end of a category.", 'Move Rule 101 to the category "Tea".', {
    `(move|put|place|file) [rules] <rule: each rule> (to|in|into|under) ({CATEGORY}|[the] <quoted: text> [category])`,
    "(categorise|categorize|recategorise|recategorize) [rules] <rule: each rule> (as|under) <category: name>",
}, function(said, cause)
    local name = said.category or said.quoted
    local others = in_category(name)
    local last = others[#others]
    if last ~= said.rule then
        move({ said.rule }, last, "after")
    end
    said.rule.Category = if last then last.Category else name

    local filed_under = `"{said.rule.Category or filing.UNSORTED}"`
    history.annotate(said.rule, `Filed under {filed_under}`, cause)
    say(`{said.rule} is filed under {filed_under}{if last then "" else ", which is a new category"}.`)
end)

filed("reorder", "Put a rule beside another, in its category.", "Move Rule 102 before Rule 101.", {
    "(move|put|place) <rule: rule> [to] [just|directly|immediately] <side: side> <other: rule>",
}, function(said, cause)
    move({ said.rule }, said.other, said.side)
    said.rule.Category = said.other.Category
    history.annotate(said.rule, `Moved {said.side} {said.other}`, cause)
    say(`{said.rule} now stands {said.side} {said.other}.`)
end)

filed(
    "move a category",
    "Put a category beside another.",
    'Move the category "Tea" before the category "Cake".',
    {
        `(move|put|place) {CATEGORY} [to] <side: side> [the] [category] <other: name>`,
    },
    function(said)
        local others = category_called(said.other)
        move(category_called(said.category), others[if said.side == "after" then #others else 1], said.side)
        say(`The category "{said.category}" now stands {said.side} "{said.other}".`)
    end
)

filed("rename a category", "Give a category another name.", 'Rename the category "Tea" to "Meals".', {
    `rename {CATEGORY} (to|as) <other: name>`,
}, function(said)
    local rules, layout = category_called(said.category), this().Layout
    if layout then
        layout.descriptions[said.other] = layout.descriptions[rules[1].Category or filing.UNSORTED]
        this().Layout = layout
    end
    for _, rule in rules do
        rule.Category = said.other
    end
    say(`The category "{said.category}" is now "{said.other}".`)
end)

filed(
    "describe a category",
    "Say what a category is for.",
    'Describe the category "Tea" as "Rules about tea."',
    {
        `describe {CATEGORY} (as|with) [follows] <text: text>`,
    },
    function(said)
        local layout, name =
            this().Layout or {}, category_called(said.category)[1].Category or filing.UNSORTED
        layout.descriptions = layout.descriptions or {}
        layout.descriptions[name] = "   " .. said.text:gsub("\n", "\n   ")
        this().Layout = layout
        say(`The category "{name}" has a new description.`)
    end
)

filed(
    "annotate",
    "Add a note to a rule in the full ruleset.",
    'Annotate Rule 101 with "CFJ 1: Tea is hot."',
    {
        "annotate <rule: rule> [with|as follows] [the following] <text: text>",
        "add [the|an] [following] annotation (<text: text> to <rule: rule>|to <rule: rule> <text: text>)",
    },
    function(said, cause)
        local annotations = said.rule.Annotations or {}
        table.insert(annotations, (said.text:gsub("%s+", " ")))
        said.rule.Annotations = annotations
        history.annotate(said.rule, "Annotated", cause)
        say(`{said.rule} is annotated.`)
    end
)

filed("remove an annotation", "Take a note off a rule.", 'Remove the annotation "CFJ 1" from Rule 101.', {
    "(remove|delete) the annotation [containing|beginning] <text: text> (from|of|on) <rule: rule>",
}, function(said, cause)
    local annotations, kept = said.rule.Annotations or {}, {}
    for _, annotation in annotations do
        if #search(annotation, said.text, true).spans == 0 then
            table.insert(kept, annotation)
        end
    end
    check(#kept == #annotations - 1, `{#annotations - #kept} annotations of {said.rule} have those words`)
    said.rule.Annotations = kept
    history.annotate(said.rule, "Annotation removed", cause)
    say(`{said.rule} loses an annotation.`)
end)

return filing
