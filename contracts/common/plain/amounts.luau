--!strict
-- Numbers, formulas, and amounts of a thing.

local draft = require("./draft")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree

-- `owner` is whose it is, where it is given as a share of someone's.
export type Amount = { thing: any, n: Formula, words: string, owner: draft.Party? }
-- What a formula turns out to count.
type Unit = { thing: any, owner: draft.Party?, is_fraction: boolean? }

local amounts = {}

local OPERATORS: { [string]: string } =
    { ["+"] = "plus", ["-"] = "minus", ["*"] = "times", ["/"] = "divided by" }
local ROUNDINGS: { [string]: string } =
    { floor = "rounded down", ceil = "rounded up", round = "rounded to the nearest whole" }
local OVERALL: { [string]: string } = { average = "average", max = "highest", min = "lowest" }
local MOST_DICE, MOST_SIDES = 100, 1e6

local function need(d: Draft, fact: string, what: string)
    if not (d.scope :: Scope).has[fact] then
        draft.refuse(d, `nothing before it says which {what} is meant`)
    end
end

local function total(d: Draft, tree: Tree): (Formula, string)
    local class = names.class(d, tree.what)
    if class or not names.find(d, tree.what) then
        local party = people.party(d, { q = "each", noun = tree.what })
        return { "size", party.list }, `the number of {wording.key(tree.what)}s`
    end
    local thing, variable = names.quantity(d, tree.what), draft.variable(d, "one")
    local own = names.amount(d, thing, `${variable}`)
    local sum: Formula = if thing.at
        then own
        elseif thing.kind == "asset" then {
            "sum",
            { "all", variable, { "owners", thing.name }, `${variable}.count` },
        }
        else { "sum", { "all", variable, { "members", names.players(d) }, own } }
    if not tree.since then
        return sum, `the total {thing.name} in the game`
    end
    local period = periods.of(d, tree.since)
    local key = { `{thing.name} at the start of the {period.name}` }
    periods.each(d, period, false, draft.remember(d, key, sum))
    periods.at_start(d, draft.remember(d, key, { "or", draft.recall(d, key), sum }))
    return { "or", draft.recall(d, key), sum }, `the total {key[1]}`
end

local function overall(d: Draft, tree: Tree, unit: Unit): (Formula, string)
    local variable, among = draft.variable(d, "one"), people.party(d, tree.among or { q = "each" })
    local all, is_newcomer = among.list or among.one, (d.scope :: Scope).has.newcomer
    if is_newcomer then
        all = { "those", variable, all, { "not", { "=", `${variable}`, "$who" } } }
    end
    unit.thing, unit.is_fraction = names.quantity(d, tree.what), tree.over == "average"
    local each = { "all", variable, all, names.amount(d, unit.thing, `${variable}`) }
    return if tree.over == "average" then { "/", { "sum", each }, { "size", all } } else { tree.over, each },
        `the {OVERALL[tree.over]} {unit.thing.name} of {among.words}{if is_newcomer then " before em" else ""}`
end

-- Makes the last gain or loss keep how much it came to.
local function same_amount(d: Draft, unit: Unit): Formula
    local last = (d.scope :: Scope).amount
    if not last then
        return draft.refuse(d, "nothing before it gives an amount") or 0
    elseif not last.variable then
        last.variable = draft.variable(d, "amount")
        local step = table.clone(last.step)
        for place = #step, 1, -1 do
            last.step[place] = nil
        end
        last.step[1], last.step[2], last.step[3] = "let", last.variable, step
    end
    unit.thing = unit.thing or last.thing
    return { "max", `${last.variable}`, { "-", 0, `${last.variable}` } }
end

local function formula(d: Draft, tree: Tree, unit: Unit, may_loop: boolean?): (Formula, string)
    local scope, kind = d.scope :: Scope, tree.kind
    if kind == "number" then
        local number = tonumber(tree.n) or 0
        unit.is_fraction = unit.is_fraction or number % 1 ~= 0
        if math.abs(number) > 1e12 then
            draft.refuse(d, `{tree.n} is too large`)
        end
        return if d.fault then 0 else number, tree.n
    elseif kind == "dice" then
        local count, sides = tonumber(tree.dice) or 1, tonumber(tree.sides) or 6
        if count < 1 or count > MOST_DICE or sides < 1 or sides > MOST_SIDES or (count + sides) % 1 ~= 0 then
            return draft.refuse(d, `a roll is of 1 to {MOST_DICE} dice, with at most a million sides`) or 0,
                ""
        end
        local subject = scope.subject or scope.they
        return { "dice", count, sides, subject and { "text", subject.one } }, `{count}d{sides}`
    elseif kind == "letter" then
        local meant = scope.letters[tree.letter:lower()]
        if not meant then
            return draft.refuse(d, `it does not say what {tree.letter} is`) or 0, ""
        end
        -- A letter that is defined by itself then means nothing.
        scope.letters[tree.letter:lower()] = nil
        local value, words = formula(d, meant, {} :: any)
        scope.letters[tree.letter:lower()] = meant
        return value, words
    elseif kind == "roll" then
        need(d, "roll", "roll")
        return "$roll", "the roll"
    elseif kind == "same" then
        return same_amount(d, unit), "the same amount"
    elseif kind == "proposal" then
        need(d, "tally", "proposal")
        return "$number", "the proposal's number"
    elseif kind == "share" then
        need(d, "tally", "vote")
        unit.is_fraction = true
        return { "/", { "size", "$supporters" }, { "size", "$voters" } }, "the share of votes in favour"
    elseif kind == "votes" then
        need(d, "tally", "vote")
        return { "size", `${tree.votes}` }, `the number of its {tree.votes}`
    elseif kind == "total" then
        return total(d, tree)
    elseif kind == "count" then
        local party = people.party(d, tree.of)
        return { "size", party.list or party.one }, `the count of {party.words}`
    elseif kind == "overall" then
        return overall(d, tree, unit)
    elseif kind == "held" then
        local thing = names.quantity(d, tree.what or names.wealth(d))
        local leader = tree.owner and tree.owner.q == "most" and tree.owner
        -- Those who tie for the most all have the same amount.
        if leader and not may_loop and names.thing(d, leader.what or thing.name).name == thing.name then
            local among = { q = "each", noun = leader.noun }
            return overall(
                d,
                { what = thing.name, among = among, over = if leader.most == "most" then "max" else "min" },
                unit
            )
        end
        unit.thing = unit.thing or thing
        if thing.at then
            return names.amount(d, thing), `the {thing.name}`
        end
        local find_owner = if may_loop then people.each else people.single
        local owner: any = if tree.owner then find_owner(d, tree.owner) else nil
        if not owner then
            return draft.refuse(d, `it does not say whose {thing.name} is meant`) or 0, ""
        end
        unit.owner = owner
        local whose = if (owner :: any) == scope.subject then "eir" else `{owner.words}'s`
        return names.amount(d, thing, owner.one), `{whose} {thing.name}`
    elseif kind == "part" then
        local whole, words = formula(d, tree.of, unit, may_loop)
        local above, below = tonumber(tree.share.above) or 1, tonumber(tree.share.below) or 1
        unit.is_fraction = true
        return { "/", { "*", whole, above }, below },
            `{if below == 100 then `{above}%` else `{above}/{below}`} of {words}`
    elseif kind == "twice" then
        local whole, words = formula(d, tree.of, unit)
        return { "*", whole, 2 }, `twice {words}`
    end
    local left, first = formula(d, tree.left, unit)
    local right, second = formula(d, tree.right, unit)
    unit.is_fraction, unit.owner = unit.is_fraction or tree.op == "/", nil
    if not OPERATORS[tree.op] then
        return { tree.op, left, right },
            `the {if tree.op == "max" then "greater" else "lesser"} of {first} and {second}`
    end
    local function bracketed(part: Tree, words: string): string
        return if part.kind == "op" then `({words})` else words
    end
    return { tree.op, left, right },
        `{bracketed(tree.left, first)} {OPERATORS[tree.op]} {bracketed(tree.right, second)}`
end

function amounts.quantity(d: Draft, tree: Tree): (Formula, string)
    return formula(d, tree, {} :: any)
end
people.quantity = amounts.quantity

function amounts.rounded(d: Draft, number: Formula, words: string, way: string?): (Formula, string)
    local round = way or (d.scope :: Scope).letters.rounding or "floor"
    return { round, number }, `{words}, {ROUNDINGS[round]}`
end

-- `thing` is what it is of, if the words before it have said.
function amounts.lot(d: Draft, tree: Tree, thing: any): Amount
    if tree.either then
        local first = amounts.lot(d, tree.either, thing)
        local second = amounts.lot(d, { n = tree.n, what = tree.what }, first.thing)
        if second.thing.name ~= first.thing.name then
            draft.refuse(d, "it compares amounts of two things")
        end
        local words =
            `{first.words}, or {second.words} if that is {if tree.op == "max" then "more" else "less"}`
        return { thing = first.thing, n = { tree.op, first.n, second.n }, words = words }
    end

    local unit: Unit = { thing = if tree.what then names.quantity(d, tree.what :: string) else nil }
    local number: Formula, words: string = 1, "1"
    if tree.chosen then
        draft.refuse(d, "it does not say who chooses the amount")
    elseif tree.same then
        number, words = same_amount(d, unit), "that much"
    elseif tree.like then
        number, words = formula(d, { kind = "held", what = tree.what, owner = tree.like }, unit)
    elseif tree.n then
        number, words = formula(d, tree.n, unit, not tree.what)
    end
    local is_share = not tree.what and not thing and unit.owner
    local of = if tree.what then unit.thing else thing or unit.thing
    of = of
        or d.last_counted
        or draft.refuse(d, `it does not say what {words} is an amount of`)
        or names.thing(d, "")
    local written = (tree.n and tree.what or "") :: string
    local shown = if wording.key(written) == wording.key(of.name) then wording.titled(written) else of.name
    if type(number) == "number" or (tree.n or {} :: any).kind == "dice" then
        words = `{words} {shown}`
    elseif not is_share then
        words = if tree.same then `as much {shown}` else `{shown} equal to {words}`
    end
    local function for_each(own: Formula, said: string, per: Tree): (Formula, string)
        local each: Tree = per.per
        -- "2 Gold per Farm" is by one's own, unless it says "in play".
        if
            each.kind == "total"
            and not each.anywhere
            and not names.class(d, each.what :: string)
            and names.find(d, each.what :: string)
        then
            if not (d.scope :: Scope).subject then
                draft.refuse(d, `it does not say whose {each.what} is meant; add "they own" or "in play"`)
            end
            each = { kind = "held", what = each.what, owner = { q = "they" } }
        end
        local count, counted = amounts.quantity(d, each)

        local groups = if per.every then { "floor", { "/", count, tonumber(per.every) } } else count
        return { "*", own, groups },
            `{said} times {counted}{if per.every then ` in whole {per.every}s` else ""}`
    end
    if tree.per then
        number, words = for_each(number, words, tree)
    end
    if tree.more_what and names.thing(d, tree.more_what :: string).name ~= of.name then
        draft.refuse(d, "it adds up amounts of two things")
    end
    if tree.more then
        local more, said = formula(d, tree.more, unit)
        if tree.more_per then
            more, said = for_each(more, said, tree.more_per)
        end
        number, words = { tree.op, number, more }, `{words} {OPERATORS[tree.op]} {said}`
    end
    if tree.cap and not tree.chosen then
        local cap, said = amounts.quantity(d, tree.cap)
        number, words = { "min", number, cap }, `{words}, but at most {said}`
    end
    if type(number) == "number" and number % 1 ~= 0 and of.type ~= "decimal" then
        draft.refuse(d, `{of.name} comes in whole numbers`)
    elseif unit.is_fraction and of.type ~= "decimal" then
        number, words = amounts.rounded(d, number, words, tree.round)
    end
    d.last_counted = of
    return { thing = of, n = number, words = words, owner = if is_share then unit.owner else nil }
end

return amounts
