--!strict
-- Sentences that say more of an asset or a switch: its default, its bounds, its owners.

local bans = require("./bans")
local draft = require("./draft")
local limits = require("./limits")
local names = require("./names")
local things = require("./things")
local wording = require("./wording")

type Draft = draft.Draft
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

refinements["most-owned"] = function(d: Draft, tree: Tree)
    local sale = d.scope and (d.scope :: any).verb
    local thing = names.quantity(
        d,
        tree.what or sale and sale.goods or draft.refuse(d, "it does not say of what") or ""
    )
    draft.at_last(d, function()
        for _, verb in d.verbs do
            if verb.goods == thing.name then
                limits.require(
                    verb,
                    { "<", { "has", "$actor", thing.name }, tonumber(tree.most) },
                    `nobody can have more than {tree.most}`
                )
            end
        end
    end)
    local is_within = { "<=", { "+", { "has", "$to", thing.name }, "$count" }, tonumber(tree.most) }
    local refusal = {
        that = { "or", { "not", { "is", "$to", "player" } }, is_within },
        otherwise = `nobody can have more than {tree.most}`,
    }
    if not d.text.confined then
        draft.declare(
            d,
            "on",
            { event = "moving", applies = { "=", "$asset", thing.name }, requires = { refusal } }
        )
    end
    refinements.bound(d, { what = thing.name, max = tree.most })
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
    local thing, class, noun = own(d, tree.what, "asset"), names.class(d, tree.noun)
    if thing then
        thing.fields.owners = { class or draft.refuse(d, `"{tree.noun}" is no class of players`) }
        draft.say(d, `only {wording.a(noun)} can own {thing.name}`)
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
