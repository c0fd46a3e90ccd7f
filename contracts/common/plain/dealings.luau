--!strict
-- Moves in which an asset or a number changes hands: sales, awards, fines, gifts and thefts.

local amounts = require("./amounts")
local draft = require("./draft")
local effects = require("./effects")
local limits = require("./limits")
local moves = require("./moves")
local names = require("./names")
local people = require("./people")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree

type Verb = limits.Verb

local dealings = {}

local BUY =
    "buy|purchase|get|gain|obtain|acquire|create|receive|hire|build|craft|collect|claim|take|heal|restore|regain|recover"
local CONVERT = "convert|exchange|sell|redeem|swap|trade in|trade"

local function check_unsold(d: Draft, thing: any)
    for _, word in { "buy", "@create" } do
        for _, other in names.verbs(d, word) do
            local says = table.concat(other.says, " ")
            if
                says:find(thing.name, 1, true)
                and (word == "buy" or says:find(`@create {thing.family}`, 1, true))
            then
                draft.refuse(d, `{other.contract} already has a way to get {wording.a(thing.name)}`)
            end
        end
    end
end

-- "I buy 3 Farms" is the act three times over, and "I buy 50 IP" twice if they come 25 at a time.
local function in_multiples(verb: Verb, each: Formula, thing: any): string
    if type(each) ~= "number" or each < 1 then
        return `[the|my] {names.pattern(thing)}`
    end
    local times = { "/", { "or", "$count", each }, each }
    verb.fields.times = { "max", { "floor", times }, 1 }
    limits.require(
        verb,
        { "and", { "=", times, { "floor", times } }, { ">", times, 0 } },
        `{thing.name} comes {each} at a time here`
    )
    return `[another|my|<count: number>] [more|new] {names.pattern(thing)}`
end

function dealings.sell(d: Draft, verb: Verb, move: Tree): string
    local goods = amounts.lot(d, move.goods or { what = move.bare }, nil)
    local thing = goods.thing
    local gains =
        effects.deeds(d, verb.actor, { { kind = "gain", lots = { move.goods or { what = move.bare } } } })
    if move.seller then
        verb.fields.payee = people.single(d, move.seller).one
    end
    verb.goods, verb.is_exchange = thing.name, move.kind == "convert"
    d.objects[d.sentence] = thing.name

    local count = if goods.n == 1 and thing.kind == "asset"

        then wording.a(thing.name)
        elseif type(goods.n) == "number" then goods.words
        else thing.name
    if move.kind == "convert" then
        local price = amounts.lot(d, move.price.lots[1], nil)
        local given = in_multiples(verb, price.n, price.thing)
        local says = { `({CONVERT}) {given} [(into|for|to) [<gets: number>] {names.pattern(thing)}]` }
        moves.call(
            d,
            verb,
            `sell {price.thing.name} for {thing.name}`,
            "sell|convert|exchange|redeem",
            `sell {price.words} for {count}`,
            says
        )
        -- The same words can be read as a purchase with the wrong payment.
        verb.fields.applies = true
        local is_right =
            { "or", { "not", "$gets" }, { "=", "$gets", { "*", goods.n, verb.fields.times or 1 } } }
        limits.require(verb, is_right, `{price.words} is worth {goods.words}`)
        return `give up {price.words}; e then {gains}`
    end
    check_unsold(d, thing)
    local says = { `({BUY}) [myself] {in_multiples(verb, goods.n, thing)}` }
    moves.call(
        d,
        verb,
        `buy {if thing.kind == "asset" then wording.a(thing.name) else thing.name}`,
        BUY,
        `{if move.taking then "get" else "buy"} {count}`,
        says
    )
    draft.concerns(d, thing.name)
    draft.at_last(d, function()
        if not (verb.fields.costs or move.taking and verb.is_limited) then
            draft.refuse(d, `it gives no price{if move.taking then " and no limit" else ""}`)
        end
    end)
    return `get {goods.words}`
end

-- Any amount of an asset can be given to any player or account already.
function dealings.is_plain_gift(d: Draft, tree: Tree, adjuncts: { Tree }): boolean
    local move = tree.move
    local lot, to = move.goods or { what = move.bare, chosen = true }, move.target
    local is_to_account = to.q == "the" and (names.find(d, to.noun or "") or {} :: any).kind == "account"
    local is_anyone = not tree.who.that and names.class(d, tree.who.noun or "player") == names.players(d)
    local is_free = lot.chosen and not lot.cap and #limits.telling(adjuncts) == 0 and not tree.results
    return is_to_account and is_anyone and is_free and names.thing(d, lot.what).kind == "asset"
end

-- Awards, fines, gifts and thefts, of a fixed amount or of one that the player chooses.
function dealings.affect(d: Draft, verb: Verb, move: Tree): string
    local scope = d.scope :: Scope
    local slot, whom = moves.aim(d, verb, move.target)
    local lot, stated = move.goods or { what = move.bare, chosen = true }, "<amount: number>"
    local amount = amounts.lot(d, if lot.chosen then { what = lot.what } else lot, nil)
    local thing, number: Formula, words, example = amount.thing, amount.n, amount.words, amount.n
    if lot.chosen then
        local least, least_words = amounts.quantity(d, lot.least or { kind = "number", n = "1" })
        limits.require(verb, { ">=", "$amount", least }, `the amount is at least {least_words}`)
        number, words, example = "$amount", `any amount of {thing.name}`, least
        if lot.cap then
            local cap, cap_words = amounts.quantity(d, lot.cap)
            limits.require(verb, { "<=", "$amount", cap }, `the amount is at most {cap_words}`)
            words = `up to {cap_words} {thing.name}`
        end
    elseif type(number) == "number" then
        stated = "[<amount: number>]"
        limits.require(verb, { "=", { "or", "$amount", number }, number }, `the amount is {number}`)
    else
        stated, example = "", ""
    end
    names.check_change(d, thing)
    if thing.has_kinds or thing.at then
        draft.refuse(d, `{thing.name} cannot be handed about in that way`)
    end
    local goods, shown = `{stated} {names.pattern(thing)}`, (`{example} {thing.name}`):gsub("^ ", "")
    local step: { Formula }
    if move.kind == "award" then
        moves.call(
            d,
            verb,
            `award {thing.name}`,
            "award|grant",
            `award {moves.a_player()} {shown}`,
            { `(award|grant) ({slot} {goods}|{goods} to {slot})` }
        )
        step, words = { "gain", "$target", thing.name, number }, `award {whom} {words}`
    elseif move.kind == "give" then
        if thing.kind == "asset" then
            local advice = 'write "award" if it comes from nowhere'
            draft.refuse(d, `giving {thing.name} is a transfer, which it does not clearly limit; {advice}`)
        end
        local says = { `(give|transfer|pay|send) ({slot} {goods}|{goods} to {slot})` }
        moves.call(
            d,
            verb,
            `give {thing.name}`,
            "trade|give|transfer",
            `give {moves.a_player()} {shown}`,
            says
        )
        local has_enough = { "<=", number, names.amount(d, thing, "$actor") }
        limits.require(verb, has_enough, `a player can give only {thing.name} that e has`)
        if not lot.chosen then
            draft.refuse(d, `it does not say whose {thing.name} it is; write "award" or "up to ... of their"`)
        end
        step, words = { "move", "$actor", "$target", thing.name, number }, `give {whom} {words} of eir own`
    elseif move.kind == "fine" then
        local says = {
            `(subtract|deduct|remove|revoke|confiscate) {goods} from {slot}`,
            `(fine|dock) {slot} {goods}`,
            `make {slot} lose {goods}`,
        }
        moves.call(
            d,
            verb,
            `subtract {thing.name}`,
            "subtract|deduct|fine|dock",
            `subtract {shown} from {moves.a_player()}`,
            says
        )
        step, words = { "lose", "$target", thing.name, number }, `subtract {words} from {whom}`
    else
        moves.call(
            d,
            verb,
            `steal {thing.name}`,
            "steal|take",
            `steal {shown} from {moves.a_player()}`,
            { `(steal|take) {goods} from {slot}`, `steal from {slot}` }
        )
        step, words = { "move", "$target", "$actor", thing.name, number }, `take {words} from {whom}`
        limits.require(
            verb,
            { ">", names.amount(d, thing, "$target"), 0 },
            `that player has no {thing.name} to take`
        )
        verb.fields.says[2] = if lot.chosen then nil else verb.fields.says[2]
    end
    draft.add(d, step)
    scope.amount, scope.has.aimed = { step = step, thing = thing }, true
    return words
end

return dealings
