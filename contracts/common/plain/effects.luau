--!strict
-- What happens: gains and losses, changes of a switch, wins.

local amounts = require("./amounts")
local draft = require("./draft")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Party = draft.Party
type Scope = draft.Scope
type Tree = draft.Tree

-- A duty to choose someone is a verb, so `verbs` fills this in.
local effects = { choice = (nil :: any) :: (Draft, Party, Tree) -> string }

local function keep(d: Draft, step: { Formula }, thing: any)
    local scope = d.scope :: Scope
    draft.add(d, step)
    scope.amount = { step = step, thing = thing }
    if step[1] == "lose" then
        table.insert(scope.losses, step)
    end
end

local function check_movable(d: Draft, thing: any, is_payers: boolean?)
    names.check_change(d, thing, is_payers)
    if thing.has_kinds then
        draft.refuse(d, `it does not say which kind of {thing.name}`)
    elseif thing.at then
        draft.refuse(d, `the {thing.name} is a number of the game's, which nobody owns`)
    end
end

-- An amount that is the same for all is worked out before any of them is changed.
local function settled(d: Draft, number: Formula): Formula
    local scope = d.scope :: Scope
    local frames, loop = scope.frames, scope.loop
    local varies = draft.contains(number, function(part: any)
        return part == "dice" or type(part) == "string" and part:match("^%$") and not part:match("^%$one")
    end)
    if type(number) ~= "table" or varies or frames[#frames].steps ~= loop then
        return number
    end
    local outer, variable = frames[#frames - 1].steps, draft.variable(d, "amount")
    table.insert(outer, #outer, { "let", variable, number })
    return `${variable}`
end

local function counterpart(d: Draft, tree: Tree): Party
    if tree.q == "a" then
        draft.refuse(d, "it does not say which player is on the other side")
    end
    return people.each(d, tree)
end

local function transfer(d: Draft, who: Party, deed: Tree): string
    local scope, is_gain, words = d.scope :: Scope, deed.kind == "gain", {}
    local depth = #scope.frames
    local other = if deed.from or deed.to then counterpart(d, deed.from or deed.to) else nil
    scope.subject = if deed.from then other else who
    for _, lot in deed.lots do
        local amount = amounts.lot(d, lot, deed.thing)
        if type(amount.n) == "number" and amount.n < 0 then
            draft.refuse(d, 'its amount is negative; write "loses" or "gains" with a plain number')
        end

        local side = other or if is_gain and amount.owner ~= who then amount.owner else nil
        local from: any, to: any = if is_gain then side else who, if is_gain then who else side
        check_movable(d, amount.thing, from and from.is_actor)
        local name, number = amount.thing.name, settled(d, amount.n)
        if deed.is_payment and who.is_actor and not scope.has.roll then
            -- What the one who acts pays is a price.
            local variable = draft.variable(d, "price")
            draft.add(d, { "let", variable, number })
            number = `${variable}`
            draft.add(d, { "check", { ">=", { "has", who.one, name }, number }, `that costs {amount.words}` })
        elseif lot.unique and is_gain and not from and amount.thing.kind == "asset" then
            local owner = draft.variable(d, "owner")
            draft.add(
                d,
                { "each", owner, { "owners", name }, { "lose", `${owner}.owner`, name, `${owner}.count` } }
            )
            amount.words = `the one {name}`
        end

        keep(
            d,
            if from and to
                then { "move", from.one, to.one, name, number }
                else { deed.kind, who.one, name, number },
            amount.thing
        )
        table.insert(words, amount.words)
        if side and not other then
            words[#words] ..= ", taken from em"
        end
    end
    scope.subject = who
    draft.close_to(d, depth)
    local verb = if is_gain then "gains" elseif other then "pays" else "loses"
    return `{verb} {wording.listed(words, "and")}{if other
        then ` {if is_gain then "from" else "to"} {other.words}`
        else ""}`
end

local function become(d: Draft, who: Party, deed: Tree): string
    local post, is_ceasing = names.find(d, deed.what), deed.kind == "cease"
    if post and post.kind == "post" then
        names.check_rule(d, "fill an office")
        names.check_change(d, post)
        local holds = { "=", names.amount(d, post), who.one }
        local put = { "put", draft.literal(post.at), post.switch, if is_ceasing then false else who.one }
        draft.add(d, { "if", if is_ceasing then holds else who.one, put })
        return `{if is_ceasing then "stops being" else "becomes"} the {post.name}`
    end
    local thing, value = names.value(d, deed.what)
    if not thing or thing.at then
        return draft.refuse(d, `the game does not know what it is to be "{deed.what}"`) or ""
    end
    names.check_change(d, thing)
    if is_ceasing then
        local other = if #thing.values == 2
            then thing.values[3 - (table.find(thing.values, value) or 1)]
            else nil
        if not other then
            draft.refuse(d, `it does not say what eir {thing.name} becomes`)
        end
        value = other or value
    end
    draft.add(d, { "put", who.one, thing.name, value })
    return `becomes {value}`
end

local function by_offer(d: Draft, who: Party, name: string, contracts: { string }, deed: string, ...: Formula)
    names.check_rule(d, deed)
    local offer = names.offer(d, name, contracts)
        or draft.refuse(d, `no rule of this game can {deed} by itself`)
    draft.add(d, { "if", who.one, { "try", { "call", offer or "", who.one, ... } } })
end

function effects.skip(d: Draft, who: Party)
    periods.check_turns(d)
    by_offer(d, who, "skip", { "turns" }, "skip a turn")
end

local function share_out(d: Draft, owner: Party, thing: any, change: Tree): string
    local among = people.party(d, change.among or { q = "each" })
    local list: Formula, words = among.list or among.one, among.words
    local everyone, each, share =
        draft.variable(d, "sharers"), draft.variable(d, "one"), draft.variable(d, "share")
    if change.excluding then
        local exempt = people.single(d, change.excluding)
        list = { "those", each, list, { "not", { "=", `${each}`, exempt.one } } }
        words ..= ` except {exempt.words}`
    end
    if change.including then
        local added = people.single(d, change.including)
        list = { "list", { "those", each, list, { "not", { "=", `${each}`, added.one } } }, added.one }
    end
    if (change.round or "floor") ~= "floor" then
        draft.refuse(d, "equal shares can only be rounded down")
    end
    draft.add(d, { "let", everyone, list })
    draft.add(
        d,
        { "let", share, { "floor", { "/", names.amount(d, thing, owner.one), { "size", `${everyone}` } } } }
    )
    draft.add(d, { "each", each, `${everyone}`, { "move", owner.one, `${each}`, thing.name, `${share}` } })
    return `is shared equally among {words}, and what is left over stays`
end

local function new_value(d: Draft, thing: any, change: Tree): (Formula, string)
    if change.default then
        return if thing.kind == "asset" then 0 else false, "its default"
    elseif change.value and not thing.is_number then
        local value = names.value_of(d, thing, change.value :: string)
        return value, value
    end
    local number = change.n or { kind = "held", what = change.value }
    if not thing.is_number or change.unit and names.thing(d, change.unit :: string).name ~= thing.name then
        draft.refuse(d, `{thing.name} cannot be set to that`)
    end
    local amount = amounts.lot(d, { n = number, round = change.round }, thing)
    return settled(d, amount.n), (amount.words:gsub("^.- equal to ", ""):gsub(`^(%S+) {thing.name}$`, "%1"))
end

-- "All their assets" is each that can be moved.
local function all_assets(d: Draft, owner: Party, change: Tree): string
    names.check_rule(d, "take all of someone's assets")
    local to, held = if change.to then people.single(d, change.to) else nil, draft.variable(d, "held")
    if change.kind ~= "give" and change.kind ~= "destroy" then
        draft.refuse(d, "that can be done only to one asset at a time")
    end
    local step = if to
        then { "move", owner.one, to.one, `${held}.asset`, `${held}.count` }
        else { "lose", owner.one, `${held}.asset`, `${held}.count` }
    draft.add(d, { "if", owner.one, { "each", held, { "holdings", owner.one }, step } })
    return `all of {owner.words}'s assets {if to then `go to {to.words}` else "are destroyed"}`
end

local function change_thing(d: Draft, of: Tree, change: Tree): string
    local scope, what: string = d.scope :: Scope, of.what or names.wealth(d)
    local key = wording.key(what)

    if of.owner and table.find({ "asset", "possession", "item", "belonging" }, key) then
        return all_assets(d, people.each(d, of.owner), change)
    end
    local thing = names.thing(d, what)
    local owner: Party = if thing.at
        then { one = draft.literal(thing.at :: string), words = "the game" }
        else people.each(d, of.owner or { q = "each" })
    local subject = scope.subject
    scope.subject = if thing.at then subject else owner
    names.check_change(d, thing)
    local kind, name, words = change.kind, thing.name, ""
    local present = { "has", owner.one, name }
    if kind == "set" then
        local value, said = new_value(d, thing, change)
        draft.add(d, { "put", owner.one, name, value })
        words = `is set to {said}`
    elseif not thing.is_number then
        draft.refuse(d, `{name} is not a number`)
    elseif kind == "increase" or kind == "decrease" then
        local share = change.part
            and {
                kind = "part",
                share = change.part,
                of = { kind = "held", what = name, owner = { q = "they" } },
            }
        local amount = amounts.lot(d, if share then { n = share, round = change.round } else change, thing)
        if amount.thing.name ~= name and not thing.at then
            draft.refuse(d, `{name} is not counted in {amount.thing.name}`)
        end
        keep(
            d,
            { if kind == "increase" then "gain" else "lose", owner.one, name, settled(d, amount.n) },
            thing
        )
        words = `{kind}s by {amount.words:gsub("^.- equal to ", ""):gsub(`^(%S+) {name}$`, "%1")}`
    elseif kind == "scale" then
        local scaled, said = amounts.rounded(
            d,
            { "*", present, tonumber(change.by) },
            `is multiplied by {change.by}`,
            change.round
        )
        draft.add(d, { "put", owner.one, name, scaled })
        words = said
    elseif thing.at then
        draft.refuse(d, `the {name} is a number of the game's, which nobody owns`)
    elseif kind == "share" then
        words = share_out(d, owner, thing, change)
    elseif kind == "give" then
        local to = counterpart(d, change.to)
        keep(d, { "move", owner.one, to.one, name, present }, thing)
        words = `goes to {to.words}`
    else
        keep(d, { "lose", owner.one, name, present }, thing)
        words = "is destroyed"
    end
    if thing.has_kinds then
        draft.refuse(d, `it does not say which kind of {name}`)
    end
    scope.subject = subject
    return `{if thing.at then "the" elseif owner.words == "e" then "eir" else `{owner.words}'s`} {name} {words}`
end

local function deed(d: Draft, who: Party?, tree: Tree): string
    local scope, kind = d.scope :: Scope, tree.kind
    if kind == "set" or kind == "increase" then
        local own = if kind == "increase" then { q = "they" } else nil
        local words = change_thing(d, { what = tree.of.what, owner = tree.of.owner or own }, tree)
        return if who then `sees that {words}` else words
    elseif kind == "roll" then
        local dice, words = amounts.quantity(d, tree.dice or { kind = "dice", sides = "2" })
        local roller = who or scope.they
        draft.add(d, { "let", "roll", dice })
        draft.add(d, {
            "say",
            { "text", if roller then roller.one else "The daemon", ` rolls {words}: `, "$roll", "." },
        })
        scope.has.roll, scope.amount = true, { variable = "roll" }
        return `{if who then "rolls" else "there is a roll of"} {words}`
    elseif not who then
        return draft.refuse(d, "it does not say who") or ""
    elseif kind == "gain" or kind == "lose" then
        return transfer(d, who, tree)
    elseif kind == "become" or kind == "cease" then
        return become(d, who, tree)
    elseif kind == "win" then
        if scope.foremost then
            scope.foremost.choice[4], scope.foremost.is_settled = scope.foremost.tied, true
        end
        by_offer(d, who, "win", { "players", "suber" }, "say who wins", `by {d.text.holder}`)
        draft.concerns(d, "win")
        return `wins{if scope.foremost then " (in a tie, all of them do)" else ""}`
    elseif kind == "leave" then
        if not scope.has.leaver then
            names.check_franchise(d)
            by_offer(d, who, "expel", { "players", "suber" }, "put a player out")
        end
        return "stops being a player"
    elseif kind == "skip" then
        if not scope.has.turn then
            draft.refuse(d, "it does not say which turn")
        end
        effects.skip(d, who)
        return "has eir turn skipped"
    end
    return effects.choice(d, who, tree.target)
end

-- Whether words point back to a player or a number of the clause before.
local function needs_the_last(tree: Tree): boolean
    local first = tree.who or tree.of and tree.of.owner
    local is_pronoun = first and (first.q == "they" or first.q == "their")
    return is_pronoun
        or draft.contains(tree, function(part: any)
            return type(part) == "table"
                and (
                    part.q == "that"
                    or part.q == "them"
                    or part.same
                    or part.kind == "same"
                    or part.kind == "roll" and not (part.dice or part.coin)
                    or part.q == "the" and part.noun == "player"
                )
        end)
end

-- Whether words point back to that, or to the event.
function effects.refers_back(tree: Tree): boolean
    return needs_the_last(tree)
        or draft.contains(tree, function(part: any)
            return type(part) == "table"
                and (
                    part.q == "target"
                    or part.kind == "voted"
                    or part.kind == "outcome"
                    or part.q == "the" and table.find({ "author", "proposer" }, part.noun :: string)
                )
        end)
end

-- A later sentence is not repeated for each player of an earlier one, unless it speaks of them.
function effects.leave_loops(d: Draft, tree: Tree)
    local scope = d.scope :: Scope
    if needs_the_last(tree) or scope.has.chosen then
        return
    end
    for depth = #scope.frames, 2, -1 do
        if scope.frames[depth].steps[1] == "each" then
            if depth < #scope.frames then
                draft.refuse(
                    d,
                    "it is not clear whether it happens once, or for each player of the sentence before"
                )
            end
            draft.close_to(d, depth - 1)
            scope.they = nil
        end
    end
end

function effects.deeds(d: Draft, who: Party?, deeds: { Tree }): string
    local scope, words = d.scope :: Scope, {}
    scope.subject = who
    for _, tree in deeds do
        table.insert(words, deed(d, who, tree))
    end
    scope.subject = nil
    return wording.listed(words, "and")
end

function effects.changes(d: Draft, of: Tree, changes: { Tree }): string
    local words = {}
    for _, change in changes do
        table.insert(words, change_thing(d, of, change))
    end
    return wording.listed(words, "and")
end

local function effect(d: Draft, tree: Tree): string
    local scope = d.scope :: Scope
    if tree.kind == "nothing" then
        return "play goes on"
    elseif tree.kind == "end" then
        names.check_rule(d, "end the game")
        draft.add(d, { "announce", "The game has ended", `By {d.text.holder}, the game has ended.` })
        return "the end of the game is announced, though the daemon goes on keeping it"
    elseif tree.kind == "skip" then
        local who = people.single(d, tree.who or { q = "turn" })
        return `{who.words} {deed(d, who, tree)}`
    elseif tree.kind and tree.of and (names.find(d, (tree :: any).of.what) or {}).kind == "account" then
        return effect(
            d,
            { kind = tree.kind, lots = tree.lots, who = { q = "the", noun = (tree :: any).of.what } }
        )
    elseif tree.kind and tree.of then
        local change = table.clone(tree.lots[1])
        change.kind = if tree.kind == "gain" then "increase" else "decrease"
        return if #tree.lots == 1
            then change_thing(d, tree.of, change)
            else draft.refuse(d, "it adds several things to one") or ""
    elseif tree.of then
        return effects.changes(d, tree.of, tree.does)
    elseif not tree.who then
        return effects.deeds(d, nil, tree.does)
    end
    local subject: Tree = tree.who
    local figure = subject.q == "the" and names.find(d, subject.noun or "")
    local first = tree.does and tree.does[1]
    if
        figure
        and figure.kind == "switch"
        and first
        and #tree.does == 1
        and first.lots
        and #first.lots == 1
        and not (first.to or first.from)
    then
        return effect(d, { kind = first.kind, lots = first.lots, of = { what = subject.noun } })
    end
    if
        subject.q == "they"
        and scope.other
        and first
        and first.kind == "lose"
        and not (first.to or scope.has.aimed or tree.together or subject.is_actor or subject.is_subject)
    then
        draft.refuse(d, 'the pronoun could mean either player; write "that player" for the one it is done to')
    end
    if subject.q == "a" and not subject.that and (scope.they or scope.has.proposal or scope.has.roll) then
        draft.refuse(d, 'it does not say which player; write "that player" or "each player"')
    end
    local is_pair = subject.q == "they" and tree.together and scope.they and scope.other
    local who = if is_pair then people.both(d) else people.each(d, subject)

    scope.has.aimed = scope.has.aimed or who == scope.other
    local is_new = who ~= scope.they and who ~= scope.other
    local words = effects.deeds(d, who, tree.does or { { kind = tree.kind, lots = tree.lots } })
    local is_tied = scope.foremost and subject.q == "most" and not scope.foremost.is_settled
    if is_new and not scope.has.chosen then
        scope.they = { one = who.one, words = "that player", post = who.post }
    end
    return `{who.words} {words}{if is_tied then " (in a tie, nobody does)" else ""}`
end

-- Each clause goes on within the loop before it only if it points back to that.
function effects.clauses(d: Draft, clauses: { Tree }): string
    local scope, words = d.scope :: Scope, {}
    local depth, they = #scope.frames, scope.they
    for _, tree in clauses do
        if tree.with then
            draft.refuse(d, "a time or a condition stands in the middle of it; put that first")
        elseif not needs_the_last(tree) and not scope.has.chosen then
            local is_same_player = effects.refers_back(tree) and #scope.frames == depth
            draft.close_to(d, depth)
            scope.they = if is_same_player then scope.they else they
        end
        table.insert(words, effect(d, tree))
    end
    return table.concat(words, ", and ")
end

return effects
