--!strict
-- Clauses 2 and 3: the rules, and the changes that a proposal can make to them.

local everyday = require("lib/everyday-clauses")
local rule_changes = require("lib/rule-changes")

class { name = "rule", called = { "rule", "R" } }
class { name = "former rule" }
class { name = "instrument" }

switch { name = "Title", of = "rule", type = "text" }
switch { name = "Text", of = "rule", type = "text" }
switch { name = "Mutability", of = "rule", values = { "Mutable", "Immutable" }, default = "Mutable" }
switch { name = "History", of = "rule", type = "list of text", internal = true }
switch {
    name = "Successor",
    of = "former rule",
    type = "text",
    help = "The number that it took when it was changed.",
}
switch { name = "Title", of = "instrument", type = "text", internal = true }
-- The rule that a proposal has made, or has repealed.
switch { name = "Changed", of = "holder", type = "text", internal = true }
-- The library reads it, to say that rules here have none.
switch { name = "Power", of = "instrument", type = "decimal", internal = true }

setting {
    name = "Most Mutable Rules",
    default = 25,
    min = 1,
    rule = "The Limit on Rules",
    figure = "more than {} mutable",
    help = "A rule-change that would make more fails.",
}

-- The rules of the Initial Set whose own sentences run.
local RUNNING = { "Turns", "Scoring", "Adoption", "Dissent", "Defeat", "Winning" }
local FIRST_PROPOSAL = 301

local rules = { FIRST_PROPOSAL = FIRST_PROPOSAL }

on {
    name = "first rules",
    event = "rules",
    run = function(given)
        for _, first in given do
            local rule = create("rule", `Rule {first.number}`)
            local is_immutable = if first.category
                then first.category:lower():match("^immutable")
                else first.number < 200
            rule.Title, rule.Text, rule.History = first.title, first.text, { "Initial rule" }
            rule.Mutability = if is_immutable then "Immutable" else "Mutable"
        end
        for _, rule in members("rule") do
            if table.find(RUNNING, rule.Title :: string) then
                emit("rule written", { rule = rule })
            end
        end
    end,
}

local function count_mutable(): number
    local number = 0
    for _, rule in members("rule") do
        number += if rule.Mutability == "Mutable" then 1 else 0
    end
    return number
end

on {
    name = "the limit on rules",
    event = "mutable rules counted",
    rule = "The Limit on Rules",
    run = function(counted)
        local most = this()["Most Mutable Rules"]
        check(
            counted.number <= most or counted.number <= counted.before,
            `there can be at most {most} mutable rules`
        )
    end,
}

on {
    name = "something to change",
    event = "mutable rules counted",
    rule = "Something Must Be Changeable",
    run = function(counted)
        check(counted.number > 0, "there must always be at least one mutable rule")
    end,
}

local function counting(change: () -> ())
    local before = count_mutable()
    change()
    emit("mutable rules counted", { before = before, number = count_mutable() })
end

local function check_only_change(instrument: Holder)
    check(is(instrument, "instrument") or not instrument.Changed, "a proposal makes only one rule-change")
end

-- A rule takes the number of its proposal. What the officer applies takes the next in their series.
local function numbered(instrument: Holder): Holder
    check_only_change(instrument)
    local name = `Rule {if is(instrument, "proposal")
        then instrument.name:match("%d+")
        else next_number("proposal", rules.highest())}`
    instrument.Changed = name
    return create("rule", name)
end

function rules.highest(): number
    local highest = FIRST_PROPOSAL - 1
    for _, rule in members("rule") do
        highest = math.max(highest, tonumber(rule.name:match("%d+")) or 0)
    end
    return highest
end

local function record(rule: Holder, history: { string }, change: string, instrument: Holder)
    table.insert(history, `{change} by {instrument}, {date(now()):sub(1, 10)}`)
    rule.History = history
end

local function retire(rule: Holder, successor: Holder?)
    expel(rule, "rule")
    enrol(rule, "former rule")
    rule.Successor = successor
end

local function enact(instrument: Holder, new: any): Holder
    check(
        string.lower(new.sort or "mutable") == "mutable",
        "a new rule is mutable; it can be transmuted later"
    )
    local rule: Holder
    counting(function()
        rule = numbered(instrument)
    end)
    rule.Title, rule.Text = new.title or instrument.Title, new.text
    record(rule, {}, "Enacted", instrument)
    say(`{rule} is enacted.`)
    emit("rule written", { rule = rule, instrument = instrument })
    return rule
end

local function check_mutable(rule: Holder)
    check(is(rule, "rule"), `{rule} is not a rule`)
    check(rule.Mutability == "Mutable", `{rule} is immutable, so it must be transmuted before it is changed`)
end

local function renumber(instrument: Holder, former: Holder, change: string, fields: { [string]: any })
    -- A rule that this proposal has just made keeps its number.
    local rule = if is(instrument, "proposal") and instrument.Changed == former then former else nil
    counting(function()
        local new = rule or numbered(instrument)
        for _, name in { "Title", "Text", "Mutability" } do
            new[name] = fields[name] or former[name]
        end
        if not rule then
            record(new, former.History, `{change} from {former}`, instrument)
            say(`{former} is {change:lower()}, and is now {new}.`)
        end
        emit("rule written", { rule = new, instrument = instrument, former = if rule then nil else former })
        if not rule then
            retire(former, new)
        end
    end)
end

local function amend(instrument: Holder, rule: Holder, amendment: any)
    renumber(instrument, rule, "Amended", { Text = amendment.text, Title = amendment.title })
end

rule_changes.declare {
    enacting_clause = "2",
    changing_clause = "2",
    enact = enact :: any,
    reenact = function()
        fail("a repealed rule comes back as a new one; enact it with its text")
    end,
    permit = function(_, rule)
        check_mutable(rule)
    end,
    amend = amend,
    repeal = function(instrument, rule)
        check_mutable(rule)
        check_only_change(instrument)
        instrument.Changed = rule
        say(`{rule} is repealed.`)
        emit("rule repealed", { rule = rule })
        counting(function()
            retire(rule, nil)
        end)
    end,
}
rule_changes.take_statements(enact, amend)

words { name = "mutability", values = { "Mutable", "Immutable" } }

instruction {
    name = "transmute",
    clause = "3",
    help = "Make an immutable rule mutable, or a mutable one immutable.",
    example = "Transmute Rule 116.",
    says = {
        "transmute [the] [<from: mutability>] <rule: rule> [[from <from: mutability>] (to|into) [a] <to: mutability> [rule]]",
        "make <rule: rule> [a] <to: mutability> [rule]",
        "^<rule: rule> (is|shall be) [hereby] transmuted [(to|into) [a] <to: mutability> [rule]]",
    },
    act = function(instrument, said)
        local rule = said.rule
        local other = if rule.Mutability == "Mutable" then "Immutable" else "Mutable"
        check((said.to or other) == other and said.from ~= other, `{rule} is {string.lower(rule.Mutability)}`)
        if other == "Mutable" and is(instrument, "proposal") then
            check(instrument.Unanimous, `only a unanimous vote makes {rule} mutable`)
        end
        renumber(instrument, rule, "Transmuted", { Mutability = other })
    end,
}

local function flip(_: Holder, holder: Holder, switch: string, value: any)
    check(
        not is(holder, "rule") and not is(holder, "proposal"),
        `{holder} changes only by a rule-change or a vote`
    )
    holder[describe(switch, holder).name] = value
end

instruction {
    name = "set",
    clause = "2",
    says = { "@flip" },
    help = "Set a switch or a setting.",
    example = "Set Ada's Points to 9.",
    act = function(instrument, said)
        flip(instrument, said.holder, said.switch, said.value)
    end,
}

everyday.declare {
    clause = "2",
    flip = flip,
    players = function(kind)
        local found = {}
        for _, player in members("player") do
            if kind ~= "active player" or player.Activity == "Active" then
                table.insert(found, player)
            end
        end
        return found
    end,
}

on {
    name = "a text adopted elsewhere",
    event = "adopted elsewhere",
    run = function(adopted): Holder
        local name = rule_changes.applied_name(adopted.name)
        local instrument = find(name) or create("instrument", name)
        instrument.Title = adopted.title
        return instrument
    end,
}

return rules
