--!strict
-- Sentences that are short for a consequence.

local consequences = require("./consequences")
local draft = require("./draft")
local effects = require("./effects")
local names = require("./names")
local people = require("./people")
local triggers = require("./triggers")
local wording = require("./wording")

type Draft = draft.Draft
type Tree = draft.Tree

local shorthands = {}

local THEY = { q = "they" }

function shorthands.worth(d: Draft, tree: Tree)
    local lots, figure = tree.lots, #tree.lots == 1 and tonumber((tree.lots[1].n or {}).n)
    local is_negative = figure and figure < 0 and not tree.loses
    if is_negative then
        lots = { table.clone(lots[1]) }
        lots[1].n = { kind = "number", n = `{-(figure :: number)}` }
    end
    local deed = { kind = if tree.loses or is_negative then "lose" else "gain", lots = lots }
    local clause = { who = { q = "a" }, does = { deed } }
    consequences.consequence(
        d,
        { with = { { kind = "when", events = tree.events } }, effects = { clause } },
        true
    )
end

function shorthands.occasions(d: Draft, tree: Tree)
    local earlier: Tree = nil
    for _, occasion in tree.occasions do
        local deed = occasion.does and occasion.does[1]
        if not deed and not (earlier and earlier.lots and not earlier.to and not earlier.from) then
            draft.refuse(d, "it is not clear whether that is gained or lost")
            return
        end
        earlier = deed or { kind = earlier.kind, lots = occasion.lots }
        consequences.consequence(
            d,
            { with = occasion.with, effects = { { who = tree.who, does = { earlier } } } },
            true
        )
    end
end

function shorthands.levy(d: Draft, tree: Tree)
    local clause = { who = { q = "each" }, does = { { kind = "lose", lots = tree.lots } } }
    consequences.consequence(
        d,
        { with = { { kind = "every", unit = tree.unit } }, effects = { clause } },
        true
    )
end

function shorthands.first(d: Draft, tree: Tree)
    local who = { q = "a", noun = tree.noun, that = tree.that }
    local clause = { who = THEY, does = tree.does or { { kind = "win" } } }
    local scope = consequences.begin(d)
    scope.they = { one = "$who", words = "that player" }
    local class, tests, noun = people.description(d, who, "$who")
    triggers.on_truth(d, class, draft.all(tests), noun, true)
    draft.say(d, `when there comes to be {wording.a(noun)}: {effects.clauses(d, { clause })}`)
end

shorthands["wins-by"] = function(d: Draft, tree: Tree)
    local who = table.clone(tree.who or { q = "a" })
    who.that =
        { { kind = "has", bound = tree.bound, what = tree.what or "Points" }, table.unpack(who.that or {}) }
    local clause = { who = who, does = { { kind = "win" } }, sequel = tree.also }
    consequences.consequence(d, { effects = { clause } }, true)
end

shorthands["turn-parts"] = function(d: Draft, tree: Tree)
    local decided = { kind = "when", events = { { kind = "decided", who = { q = "a" } } } }
    consequences.consequence(d, { with = { decided }, effects = tree.effects }, true)
end

shorthands["turn-length"] = function(d: Draft, tree: Tree)
    local later = { kind = "later", stretch = tree.stretch }
    consequences.consequence(d, { with = { later }, effects = { { kind = "skip" } } }, true)
end

-- The next sentence says what befalls a player who is late.
shorthands["turn-deadline"] = function(d: Draft, tree: Tree)
    local steps = consequences.begin(d).frames[1].steps
    draft.say(
        d,
        triggers.on(d, { { omissions = { { kind = "unproposed", stretch = tree.stretch } } } }, nil)
            .. ", what follows is done"
    )
    draft.at_last(d, function()
        if #steps == 1 then
            draft.refuse(
                d,
                'it does not say what happens otherwise; add "If they do not, their turn is skipped."'
            )
        end
    end)
end

function shorthands.leaving(d: Draft)
    consequences.begin(d)
    triggers.on(d, { { kind = "leaves" } }, nil)
    draft.say(d, 'a player can leave by saying "I leave the game."')
end

function shorthands.account(d: Draft, tree: Tree)
    if tree.lots then
        local clause =
            { who = { q = "the", noun = tree.name }, does = { { kind = "gain", lots = tree.lots } } }
        consequences.once(d, function()
            return effects.clauses(d, { clause })
        end)
    end
end

function shorthands.yield(d: Draft, tree: Tree)
    local sale = not tree.thing and consequences.resume(d).verb
    tree = table.clone(tree)
    tree.thing = tree.thing
        or sale and sale.goods
        or draft.refuse(d, "it does not say what produces that")
        or ""
    local source, lots = names.find(d, tree.thing), {}

    if not source or source.kind ~= "asset" then
        local clause =
            { who = { q = "each", noun = tree.thing }, does = { { kind = "gain", lots = tree.lots } } }
        if tree.is_paying then
            draft.refuse(d, `the game has no asset called "{tree.thing}"`)
        end
        consequences.consequence(d, { with = tree.with, effects = { clause } }, true)
        return
    end
    for place, lot in tree.lots do
        lots[place] = table.clone(lot)
        lots[place].per = { kind = "held", what = tree.thing, owner = THEY }
        if
            lot.per
            or tree.into
                and names.thing(d, tree.into).name ~= names.thing(d, (lot :: any).what or "").name
        then
            draft.refuse(d, "it is not clear what is produced")
        end
    end
    local clause = { who = { q = "each" }, does = { { kind = "gain", lots = lots } } }
    consequences.consequence(d, { with = tree.with, effects = { clause } }, true)
end

shorthands["drawn-office"] = function(d: Draft, tree: Tree)
    local who = table.clone(tree.among or {})
    who.q = "random"
    local clause = { who = who, does = { { kind = "become", what = tree.name } } }
    consequences.consequence(d, { with = tree.with, effects = { clause } }, true)
end

return shorthands
