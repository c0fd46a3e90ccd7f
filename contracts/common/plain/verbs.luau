--!strict
-- Sentences that let a player do something new.

local bans = require("./bans")
local changes = require("./changes")
local consequences = require("./consequences")
local dealings = require("./dealings")
local draft = require("./draft")
local effects = require("./effects")
local limits = require("./limits")
local moves = require("./moves")
local names = require("./names")
local refinements = require("./refinements")
local wording = require("./wording")

type Draft = draft.Draft
type Party = draft.Party
type Scope = draft.Scope
type Tree = draft.Tree
type Verb = limits.Verb

local verbs = {}

local AFFECTING: { [string]: boolean } = { award = true, fine = true, steal = true, give = true }
local CONSUMING = string.split("eat drink consume burn smoke throw plant swallow quaff detonate", " ")

local function begin(d: Draft, who: Tree): (Verb, string)
    local steps = { "do" }
    local scope, fields = draft.scope(steps), draft.declare(d, "action", { does = { steps } })
    local post = who.noun and who.q ~= "a" and names.find(d, who.noun)
    local actor: Party = { one = "$actor", words = "e", is_actor = true }
    local verb: Verb = { fields = fields, actor = actor, words = {}, slots = {}, scope = scope } :: any
    d.scope, scope.verb, scope.they = scope, verb, actor
    table.insert(d.verbs, verb)
    local words = limits.doer(d, verb, who)
    -- From here on, "the Mayor" is the one who acts.
    actor.post = post and post.name
    return verb, words
end

-- "They must choose another player" leaves them owing a choice, which the next clauses are about.
function effects.choice(d: Draft, who: Party, target: Tree): string
    local function owed(by: Formula): { Formula }
        return { `choices owed under sentence {d.sentence} by `, by }
    end
    draft.add(d, draft.remember(d, owed(who.one), { "+", draft.recall(d, owed(who.one)), 1 }))
    local outer = d.scope :: Scope
    local verb = begin(d, { q = "a" })
    local words = moves.choose(d, verb, target)
    local left = draft.recall(d, owed("$actor"))
    verb.fields.applies = { ">", left, 0 }
    draft.add(d, draft.remember(d, owed("$actor"), { "-", left, 1 }))
    -- The clauses in hand go on in the scope that they began in, so that becomes the verb's.
    for field, value in d.scope :: any do
        (outer :: any)[field] = value
    end
    outer.has.chosen, d.scope = true, outer
    return `can {words}, once`
end

local function results(d: Draft, verb: Verb, list: { Tree }): string
    local scope, words = d.scope :: Scope, ""
    for _, result in list do
        local who = if result.on
            then scope.other or draft.refuse(d, "nobody is named for that to happen to")
            else verb.actor
        scope.has.aimed = scope.has.aimed or result.on ~= nil
        local first = (result.effects or {} :: any)[1] or {}
        if (first.who or {} :: any).q == "they" and scope.other and not first.together then
            draft.refuse(
                d,
                'the pronoun could mean either player; write ", gaining ..." or ", who then gains ..."'
            )
        end

        local said = if result.effects
            then effects.clauses(d, result.effects :: { any })
            elseif not who then ""
            elseif result.what then changes.several(
                d,
                { what = result.what, owner = { q = "target" } },
                result.does
            )
            else `{who.words} {effects.deeds(d, who, result.does)}`
        words ..= `; then {said}`
    end
    return words
end

local function transferable(d: Draft, tree: Tree)
    for _, named in tree.things do
        local thing = names.quantity(d, named.what)
        if thing.kind == "asset" and thing.fixed or (thing.fields or {} :: any).fixed then
            draft.refuse(d, `{thing.name} is fixed; amend the rule that says so`)
        elseif thing.kind == "switch" then
            local verb = begin(d, { q = "a" })
            local slot, goods =
                moves.aim(d, verb, { q = "a", other = "yes" }), `<amount: number> {names.pattern(thing)}`
            names.check_change(d, thing)
            local says = { `(give|transfer|pay|send) ({slot} {goods}|{goods} to {slot})` }
            moves.call(
                d,
                verb,
                `give {thing.name}`,
                "trade|give|transfer",
                `give {moves.a_player()} 1 {thing.name}`,
                says
            )
            local has_enough =
                { "and", { ">", "$amount", 0 }, { "<=", "$amount", names.amount(d, thing, "$actor") } }
            limits.require(verb, has_enough, `a player can give only {thing.name} that e has`)
            draft.add(d, { "move", "$actor", "$target", thing.name, "$amount" })
        end
        d.tries[d.sentence] = `I give {moves.a_player()} 1 {thing.name}.`
        draft.say(d, `a player can give eir {thing.name} to another`)
    end
end
verbs.transferable = transferable

local function at_rate(d: Draft, move: Tree): Tree
    local lots = {}
    for place, written in move.rate do
        -- In "20 to 1", the figures go in the order of the things.
        local lot = table.clone(written)
        lot.what = lot.what or if place == 1 then move.gives else move.gets
        lots[names.thing(d, lot.what).name] = lot
    end
    local price, goods = lots[names.thing(d, move.gives).name], lots[names.thing(d, move.gets).name]
    if not price or not goods then
        draft.refuse(d, "its rate is of other things")
    end
    return { kind = "convert", price = { lots = { price or move.rate[1] } }, goods = goods or move.rate[2] }
end

function verbs.permission(d: Draft, tree: Tree)
    local move, adjuncts = tree.move, table.clone(tree.with or {})
    if move.kind == "rate" then
        move = at_rate(d, move)
    end

    while move.kind == "pay" or move.kind == "convert" and not move.is_priced do
        table.insert(adjuncts, { kind = "price", lots = move.price.lots, to = move.payee })
        for _, with in move.with or {} do
            table.insert(adjuncts, with)
        end
        move = move.move
            or {
                kind = if move.kind == "pay" then "buy" else "convert",
                goods = move.goods,
                price = move.price,
                is_priced = true,
            }
    end
    for _, with in move.with or {} do
        table.insert(adjuncts, with)
    end
    if bans.restriction(d, tree, move, adjuncts) then
        return
    elseif move.kind == "transfer" then
        if
            #limits.telling(adjuncts) > 0
            or tree.results
            or (tree :: any).who.that
            or not names.class(d, (tree :: any).who.noun or "player")
        then
            draft.refuse(d, "a gift cannot be made to depend on that")
        end
        transferable(d, move)
        return
    elseif move.kind == "give" and dealings.is_plain_gift(d, tree, adjuncts) then
        transferable(d, { things = { { what = move.bare or move.goods.what } } })
        return
    end
    -- What is eaten or thrown is used up.
    local used = move.kind == "verb" and move.thing and move.article and names.find(d, move.thing)
    local is_used_up = used
        and used.kind == "asset"
        and table.find(CONSUMING, string.lower((move :: any).verb))
    if is_used_up then
        table.insert(adjuncts, { kind = "price", lots = { { what = move.thing } } })
    end
    for _, adopts in if move.kind == "decide" and move.adopts then { true, false } else { false } do
        local verb, who = begin(d, tree.who)
        verb.used_up = if is_used_up then used.name else nil
        consequences.define(d, adjuncts)
        local kind = move.kind
        local deed = if kind == "buy" or kind == "convert"
            then dealings.sell(d, verb, move)
            elseif AFFECTING[kind :: any] then dealings.affect(d, verb, move)
            elseif kind == "win" then moves.win(d, verb)
            elseif
                kind == "flip" and (names.find(d, (move :: any).value or "") or {} :: any).kind == "post"
            then moves.take_office(d, verb, move)
            elseif kind == "flip" then moves.flip(d, verb, move, tree.is_first)
            elseif kind == "appoint" then moves.appoint(d, verb, move)
            elseif kind == "decide" then moves.decide(d, verb, adopts)
            elseif kind == "advance" then moves.advance(d, verb, move)
            elseif kind == "roll" then effects.deeds(d, verb.actor, move.does):gsub("^rolls", "roll")
            elseif
                move.verb
                and table.find({ "choose", "pick", "select" }, string.lower(move.verb :: string))
                and move.target
            then moves.choose(d, verb, move.target)
            else moves.new_verb(d, verb, move)
        if kind == "roll" then
            local dice = move.does[1].coin and "a coin" or `(a die|the dice|{deed:match("%S+$")})`
            moves.call(
                d,
                verb,
                deed,
                "roll|throw|flip|toss",
                `{if move.does[1].coin then "flip a coin" else deed}`,
                { `(roll|throw|flip|toss) {dice}` }
            )
            verb.fields.applies = true
        end
        local terms = limits.terms(d, verb, adjuncts, kind == "convert")
        if verb.is_choice then
            verb.fields.applies = verb.may_do
        end
        local words = `{who} can {deed}{terms}{results(d, verb, tree.results or {})}`
        verb.fields.help = `{words:sub(1, 1):upper()}{words:sub(2)}.`
        if verb.fields.dependent and verb.fields.example then
            verb.fields.example = `I intend, {verb.method}, to {string.sub(verb.fields.example :: any, 3)}`
            d.tries[d.sentence] = verb.fields.example :: string
        end
        draft.say(d, words)
    end
end

local ANYONE = { q = "a" }

function verbs.sale(d: Draft, tree: Tree)
    verbs.permission(
        d,
        { who = ANYONE, with = tree.with, move = { kind = "buy", goods = tree.goods, bare = tree.bare } }
    )
end

function verbs.rate(d: Draft, tree: Tree)
    verbs.permission(d, { who = ANYONE, move = tree })
end

function verbs.conversion(d: Draft, tree: Tree)
    verbs.permission(d, {
        who = ANYONE,
        with = tree.with,
        move = {
            kind = "convert",
            goods = tree.goods,
            price = tree.price or { lots = { { what = tree.bare } } },
        },
    })
end

-- It prices this text's own sale, or else is one.
function verbs.costs(d: Draft, tree: Tree)
    local goods, last = names.find(d, tree.bare), d.scope and (d.scope :: Scope).verb
    if not goods and last then
        local key = wording.key(tree.bare)
        d.leans[d.sentence] = true
        if table.find(last.words, key) or table.find({ "attempt", "use", "go", "try" }, key) then
            limits.refine(
                d,
                last,
                { { kind = "price", lots = tree.price.lots }, table.unpack(tree.with or {}) }
            )
            return
        end
    elseif goods and goods.kind ~= "asset" then
        draft.refuse(d, `it is not clear that {goods.name} is for sale`)
    end

    if tree.unsellable then
        refinements.fixed(d, { what = tree.bare })
    end
    local name, price = names.thing(d, tree.bare).name, { kind = "price", lots = tree.price.lots }
    local with = { price, table.unpack(tree.with or {}) }
    for _, verb in d.verbs do
        if verb.goods == name then
            d.scope, d.leans[d.sentence] = verb.scope, true
            consequences.define(d, with)
            limits.refine(d, verb, with)
            return
        end
    end
    verbs.sale(d, { bare = tree.bare, with = with })
end

-- After "Rum is an item", "It costs 3 Gold" sells it.
verbs["act-costs"] = function(d: Draft, tree: Tree)
    local thing = d.last_thing
    if
        not tree.move
        and not d.scope
        and thing
        and thing.kind == "asset"
        and thing.sentence == d.sentence - 1
    then
        d.leans[d.sentence] = true
        verbs.costs(d, { bare = thing.name, price = tree.price })
    else
        bans.fee(d, tree)
    end
end

function verbs.appoints(d: Draft, tree: Tree)
    verbs.permission(d, { who = tree.who, move = { kind = "appoint", office = tree.office } })
end

function verbs.period(d: Draft, tree: Tree)
    verbs.permission(d, { who = tree.who, move = { kind = "advance", unit = tree.unit } })
    draft.say(d, `from now on, "{tree.unit}" in any rule's sentences means this`)
end

verbs["first-choice"] = function(d: Draft, tree: Tree)
    verbs.permission(d, { who = ANYONE, is_first = true, move = { kind = "flip", what = tree.what } })
end

return verbs
