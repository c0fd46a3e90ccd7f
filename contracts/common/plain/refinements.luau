--!strict
-- Sentences that say more of an asset or a switch: its default, its bounds, its owners.

local bans = require("./bans")
local draft = require("./draft")
local names = require("./names")
local people = require("./people")
local things = require("./things")
local triggers = require("./triggers")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree

local refinements: { [string]: (Draft, Tree) -> () } = {}

local function own(d: Draft, words: string?, kind: string?): any
    local thing = if words then names.find(d, words) else d.last_thing
    if not thing or not thing.fields or (kind or thing.kind) ~= thing.kind then
        local name = if thing then thing.name else words or "that"
        return draft.refuse(d, `only the rule that declares {name} can say that of it`)
    end
    return thing
end

refinements["one-each"] = function(d: Draft, tree: Tree)
    local thing = own(d, tree.what, "switch")
    draft.say(d, `each player has one {thing and thing.name}`)
end

function refinements.default(d: Draft, tree: Tree)
    local thing = if tree.who then names.value(d, tree.value) else own(d, tree.what, "switch")
    if
        not thing
        or not thing.fields
        or (tree.who or {} :: any).that
        or not names.class(d, (tree.who or {} :: any).noun or "player")
    then
        draft.refuse(d, "it is not clear what starts so")
        return
    end
    thing.is_held = true
    things.set_default(d, thing, tree)
    draft.say(d, `{thing.name} starts as {(thing :: any).fields.default or ""}`)
end

function refinements.traits(d: Draft, tree: Tree)
    local thing = own(d, tree.what, "switch")
    if thing then
        things.add_traits(d, thing, tree.traits)
        draft.say(d, `that is part of what {thing.name} is`)
    end
end

function refinements.bound(d: Draft, tree: Tree)
    local least, most = tonumber(tree.min) or if tree.max then nil else 0, tonumber(tree.max)
    local thing = if tree.what then names.quantity(d, tree.what :: string) else d.last_thing
    if thing and thing.kind == "asset" and least == 0 then
        draft.say(d, `{thing.name} never goes below 0`)
        return
    elseif
        thing and thing.kind == "asset" and most
        or thing and not thing.fields and thing.is_number and not thing.at
    then
        -- Another rule's thing is put back within the bound whenever it strays.
        names.check_change(d, thing)
        local kept: { Formula } = { if most then "min" else "max", "$change.after", most or least }
        local is_player = { "is", "$change.holder", names.players(d) }
        local put = {
            "each",
            "change",
            "$changes",
            { "if", is_player, { "put", "$change.holder", thing.name, kept } },
        }
        kept[2] = { "has", "$change.holder", thing.name }
        draft.declare(d, "standing", { watches = { thing.name }, does = { put } })
    else
        thing = own(d, tree.what, "switch") or { fields = {}, name = "" }
        thing.is_number, thing.fields.min, thing.fields.max =
            true, least or thing.fields.min, most or thing.fields.max
    end
    draft.say(d, `{thing.name} stops at {most or least}`)
end

-- No act leaves a player with more than `most` of an asset, and e loses any excess that comes in another way.
local function cap(d: Draft, thing: any, who: Tree, most: number, is_others: boolean?): string
    local outer = d.scope
    d.scope = draft.scope {}
    local class, tests, noun = people.description(d, who, "$who")
    local fits = draft.all { { "is", "$who", class }, table.unpack(tests) }
    local is_capped = if is_others
        then { "and", { "is", "$who", names.players(d) }, { "not", fits } }
        else fits
    local words = if is_others
        then `only {wording.a(noun)} can own {thing.name}`
        else `{wording.a(noun)} can have at most {most} {thing.name}`
    local function is_over(holder: Formula, more: Formula): Formula
        return {
            "do",
            { "let", "who", holder },
            { "and", is_capped, { ">", { "+", { "has", "$who", thing.name }, more }, most } },
        }
    end
    local function refusal(holder: Formula, more: Formula): { any }
        return { { that = { "not", is_over(holder, more) }, otherwise = words } }
    end
    names.check_change(d, thing)
    local trim = { "if", is_over("$holder", 0), { "put", "$holder", thing.name, most } }
    local watches = { thing.name, table.unpack((d.scope :: Scope).reads) }
    draft.declare(d, "standing", {
        watches = watches,
        does = { { "each", "change", "$changes", { "let", "holder", "$change.holder" }, trim } },
    })
    d.scope = outer
    draft.at_last(d, function()
        local sales = {}
        for _, verb in d.verbs do
            if verb.goods == thing.name then
                table.insert(sales, { id = `{d.text.id}/{verb.fields.name}` })
            end
        end
        for _, word in if d.text.confined then {} else { "buy", "sell", "@transfer" } do
            for _, verb in names.verbs(d, word) do
                table.insert(sales, verb)
            end
        end
        local requires = refusal({ "or", "$said.to", "$actor" }, 0)
        draft.declare(
            d,
            "on",
            { event = "after act", applies = triggers.is_among(sales), requires = requires }
        )
    end)
    if not d.text.confined then
        local applies = { "=", "$asset", thing.name }
        draft.declare(d, "on", { event = "moving", applies = applies, requires = refusal("$to", "$count") })
    end
    return `{words}, and {if is_others then "anyone else loses it" else "loses any more"}`
end

refinements["most-owned"] = function(d: Draft, tree: Tree)
    local sale = d.scope and (d.scope :: any).verb
    local thing = names.quantity(
        d,
        tree.what or sale and sale.goods or draft.refuse(d, "it does not say of what") or ""
    )
    local who: any = tree.who or { q = "a" }
    if who.q == "they" and sale then
        who = { q = "a" }
    elseif who.q ~= "a" and who.q ~= "each" and who.q ~= "bare" then
        draft.refuse(d, "it is not clear whom it limits")
    end
    if thing.kind == "asset" then
        draft.say(d, cap(d, thing, who, tonumber(tree.most) or 0))
    elseif who.that or names.class(d, (who :: any).noun or "player") ~= names.players(d) then
        draft.refuse(d, `{thing.name} can have only one maximum for all players`)
    else
        refinements.bound(d, { what = thing.name, max = tree.most })
    end
end

function refinements.signed(d: Draft, tree: Tree)
    local thing = if tree.what then names.quantity(d, tree.what :: string) else d.last_thing
    if not thing or thing.kind ~= "switch" or (thing.fields or thing).min then
        draft.refuse(d, 'an asset cannot be negative; declare it with "Each player has a Karma, a number."')
    end
    draft.say(d, "it can be negative")
end

refinements["other-name"] = function(d: Draft, tree: Tree)
    local thing = own(d, tree.name)
    for _, other in if thing then { tree.also, tree.short } else {} do
        things.add_name(d, thing, other)
    end
    draft.say(d, `that is {thing and thing.name}`)
end

function refinements.owners(d: Draft, tree: Tree)
    local who = tree.who or { q = "bare", noun = tree.noun }
    local thing, class, noun = names.quantity(d, tree.what), names.class(d, who.noun or "player")
    if thing.kind ~= "asset" or who.q ~= "a" and who.q ~= "bare" and who.q ~= "the" or who.holding then
        draft.refuse(d, `it is not clear who can own {thing.name}`)
    elseif thing.fields ~= nil and class and not who.that then
        local fields: any = thing.fields
        fields.owners = { class }
        draft.say(d, `only {wording.a(noun)} can own {thing.name}`)
    else
        draft.say(d, cap(d, thing, who, 0, true))
    end
end

function refinements.fixed(d: Draft, tree: Tree)
    local thing = if tree.what then names.quantity(d, tree.what :: string) else d.last_thing
    if thing and thing.kind == "asset" and thing.fields then
        (thing :: any).fields.fixed = true
        draft.say(d, `{thing.name} cannot be transferred`)
    elseif thing and thing.kind == "asset" then
        bans.ban(d, { moves = { { kind = "transfer", things = { { what = tree.what } } } } })
    else
        draft.refuse(d, "it is not clear which asset it means")
    end
end

return refinements
