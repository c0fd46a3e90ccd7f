--!strict
-- Whom a phrase means, and conditions on them.

local draft = require("./draft")
local names = require("./names")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Party = draft.Party
type Scope = draft.Scope
type Tree = draft.Tree

-- Amounts speak of people, and people have amounts, so `amounts` fills this in.
local people = { quantity = (nil :: any) :: (Draft, Tree) -> (Formula, string) }

local NOBODY: Party = { one = false, words = "nobody" }
local COMPARISONS: { [string]: string } =
    { [">="] = "at least", ["<="] = "at most", [">"] = "more than", ["<"] = "less than", ["="] = "exactly" }
local OF_A_VOTE: { [string]: string } =
    { supporter = "supporters", opponent = "opponents", voter = "voters", dissenter = "opponents" }

local function holder_of(d: Draft, post: any): Party
    return { one = names.amount(d, post), words = `the {post.name}`, post = post.name }
end

function people.within(d: Draft, amount: Formula, bound: Tree): (Formula, string)
    if bound.among then
        local numbers: { Formula }, figures: { string } = { "list" }, {}
        for _, figure in bound.among do
            table.insert(numbers, tonumber(figure.n))
            table.insert(figures, figure.n :: string)
        end
        return { "among", amount, numbers }, wording.listed(figures, "or")
    end
    if bound.multiple then
        local share = { "/", amount, tonumber(bound.multiple) }
        return { "=", share, { "floor", share } }, `a multiple of {bound.multiple}`
    elseif bound.sign then
        return { bound.sign, amount, 0 }, `{COMPARISONS[bound.sign :: string]} 0`
    end
    local number, words = people.quantity(d, bound.n)
    if bound.to then
        local to, last = people.quantity(d, bound.to)
        return { "and", { ">=", amount, number }, { "<=", amount, to } }, `from {words} to {last}`
    end
    local way = bound["or"] and (if bound["or"] == "more" then ">=" else "<=")
    local usual = if bound.exact then "=" elseif number == 0 then "<=" else ">="
    local compare = way or bound.compare or usual
    return { compare, amount, number }, `{COMPARISONS[compare]} {words}`
end

local function is_described(d: Draft, words: string, who: Formula): (Formula?, string)
    local denied = words:match("^[Nn]on%-(.+)")
    if denied then
        local test, value = is_described(d, denied, who)
        return test and { "not", test }, `non-{value}`
    end
    local class, noun = names.class(d, words)
    local post = names.find(d, words)

    if class then
        return { "is", who, class }, wording.a(noun)
    elseif post and post.kind == "post" then
        return { "=", names.amount(d, post), who }, `the {post.name}`
    end
    local switch, value = names.value(d, words)
    return if switch and not switch.at then { "=", names.amount(d, switch, who), value } else nil, value
end

local function predicate(d: Draft, tree: Tree, who: Formula): (Formula, string)
    local test: Formula, words: string = false, ""
    if tree.kind == "has" then
        local thing = names.quantity(d, tree.what)
        local amount = names.amount(d, thing, who)
        if tree.bound then
            local bound: Tree = table.clone(tree.bound)
            bound["or"] = bound["or"] or tree["or"]
            test, words = people.within(d, amount, bound)
            return test, `has {words} {thing.name}`
        end
        test, words = { ">", amount, 0 }, `has {if tree["not"] then "no" else "any"} {thing.name}`
    elseif tree.kind == "outdoes" then
        local thing, rival = names.quantity(d, tree.what), people.single(d, tree.than)
        local compare = if tree.more == "more" then ">" else "<"
        test = { compare, names.amount(d, thing, who), names.amount(d, thing, rival.one) }
        words = `has {tree.more} {thing.name} than {rival.words}`
    elseif tree.kind == "shares" then
        local scope = d.scope :: Scope
        local subject = scope.subject
        -- A pronoun here is not the one who is being described.
        scope.subject = if subject and subject.one == who then nil else subject
        local thing, fellow = names.thing(d, tree.what), people.single(d, tree.than)
        local own = names.amount(d, thing, who)
        scope.subject = subject
        test = { "and", own, { "=", own, names.amount(d, thing, fellow.one) } }
        words = `has the same {thing.name} as {fellow.words}`
    elseif tree.kind == "voted" then
        if not (d.scope :: Scope).has.tally then
            draft.refuse(d, "nothing before it says which vote is meant")
        end
        test, words =
            { "among", who, `${tree.side or "voters"}` },
            `is among its {if tree.side == "absent" then "absent voters" else tree.side or "voters"}`
    elseif tree.kind == "chosen" then
        local thing = names.thing(d, tree.what)
        test, words = names.amount(d, thing, who), `has {wording.a(thing.name)}`
    elseif tree.kind == "is" and tree.switch then
        local thing = names.thing(d, tree.switch :: string)
        local value = names.value_of(d, thing, tree.what)
        test, words =
            { "=", names.amount(d, thing, who), value },
            `{if tree["not"] then "does not have" else "has"} {value} as eir {thing.name}`
    elseif tree.kind == "is" then
        local found, noun = is_described(d, tree.what, who)
        test = found or draft.refuse(d, `the game does not know who is "{tree.what}"`) or false
        words = `is {if tree["not"] then "not " else ""}{noun}`
    else
        draft.refuse(d, "the game keeps no record of who has done that")
    end
    return if tree["not"] then { "not", test } else test, words
end

-- "Merry Knights" is a class, and tests for the words before it.
local function kind_of(d: Draft, written: string, who: Formula): (string?, { Formula }, string)
    local words, tests, adjectives = written:split(" "), {}, ""
    for first = 1, #words do
        local class, noun = names.class(d, table.concat(words, " ", first))
        if class then
            return class, tests, adjectives .. noun
        end
        local test, value = is_described(d, table.concat(words, " ", first), who)
        if test then
            table.insert(tests, test)
            return names.players(d), tests, `{adjectives}{names.player(d)} who is {value}`
        end
        test, value = is_described(d, words[first], who)
        if not test then
            break
        end
        table.insert(tests, test)
        adjectives ..= `{value} `
    end
    return nil, {}, written
end

-- What someone must be to fit a description: a class, further tests, and those in words.
function people.description(d: Draft, tree: Tree, who: Formula): (string, { Formula }, string)
    local scope, noun = d.scope :: Scope, tree.noun or "player"
    local class, tests, words = kind_of(d, if tree.kind then `{tree.kind} {noun}` else noun, who)
    if not class then
        names.refuse_stranger(d, noun)
    elseif d.text.confined and class ~= names.players(d) then
        table.insert(tests, { "is", who, names.players(d) })
    end
    if tree.other or tree.is_old and scope.has.newcomer and who ~= "$who" then
        local others: Party = scope.subject
            or scope.they
            or draft.refuse(d, "it does not say other than whom")
            or NOBODY
        table.insert(tests, { "not", { "=", who, others.one } })
        words = `other {words}`
    end
    local subject = scope.subject
    scope.subject = subject or { one = who, words = "e" }
    for place, that in tree.that or {} do
        local test, said = predicate(d, that, who)
        table.insert(tests, test)
        words ..= ` {if place == 1 then "who" else "and"} {said}`
    end
    scope.subject = subject
    if tree.except then
        local exempt = people.party(d, tree.except)
        table.insert(tests, { "not", { "among", who, exempt.one or exempt.list } })
        words ..= ` except {exempt.words}`
    end
    return class or "player", tests, words
end

local function everyone(d: Draft, tree: Tree): (Formula, string)
    local variable = draft.variable(d, "one")
    local class, tests, words = people.description(d, tree, `${variable}`)
    local all = { "members", class }
    return if #tests > 0 then { "those", variable, all, draft.all(tests) } else all, words
end

-- Where several tie, none of them is meant, unless a later sentence says otherwise.
local function foremost(d: Draft, tree: Tree): Party
    local earlier = (d.scope :: Scope).foremost
    local what = tree.what or earlier and earlier.what or names.wealth(d)
    local thing, variable = names.quantity(d, what), draft.variable(d, "one")
    local all, words = everyone(d, { noun = tree.noun })
    d.last_counted = thing
    draft.settles(d, "tie")
    local amount, best, tied =
        names.amount(d, thing, `${variable}`), draft.variable(d, "best"), draft.variable(d, "tied")
    local choice = { "if", { "=", { "size", `${tied}` }, 1 }, `${tied}`, false }
    local list = {
        "do",
        { "let", best, { if tree.most == "most" then "max" else "min", { "all", variable, all, amount } } },
        { "let", tied, { "those", variable, all, { "=", amount, `${best}` } } },
        choice,
    }
    (d.scope :: Scope).foremost = { choice = choice, tied = `${tied}`, what = what, earlier = earlier }
    return { list = list, words = `the {words} with the {tree.most} {thing.name}` }
end

-- The stem and the ending in "the raiding player" or "the raided player".
function people.in_the_verb(tree: Tree): (string?, string?)
    local noun: string = tree.q == "the" and tree.noun or ""
    local stem = noun:match("^(%a+)ing player$")
    return stem or noun:match("^(%a+)ed player$"), if stem then "ing" else "ed"
end

local function definite(d: Draft, tree: Tree): Party?
    local scope, key = d.scope :: Scope, wording.key(tree.noun or "")
    local thing = tree.noun and names.find(d, tree.noun)
    if tree.holding then
        local holds = { kind = "has", what = tree.holding }
        local list = everyone(d, { that = { holds } })
        return { list = list, words = `whoever has the {tree.holding}` }
    elseif scope.verb and people.in_the_verb(tree) then
        local word, ending = people.in_the_verb(tree)
        local is_its = table.find(wording.stems(`{word}ing`), scope.verb.words[1] :: string) ~= nil
        return if not is_its then nil elseif ending == "ing" then scope.verb.actor else scope.other
    elseif scope.has.proposal and (key == "author" or key == "proposer") then
        return { one = { "has", "$proposal", "Author" }, words = "its author" }
    elseif scope.has.tally and OF_A_VOTE[key] then
        return { list = `${OF_A_VOTE[key]}`, words = `each of its {OF_A_VOTE[key]}` }
    elseif thing and thing.kind == "post" then
        local is_subject = scope.they and scope.they.post == thing.name and scope.they.is_actor
        return if is_subject then scope.they else holder_of(d, thing)
    elseif key == "judge" and not thing and names.offer(d, "judges", { "suber" }) then
        return { list = { "call", "suber.judges" }, words = "the Judge of an open question" }
    elseif thing and thing.kind == "account" then
        return { one = thing.name, words = `the {thing.name}` }
    elseif d.text.confined and (key == "contract" or key == wording.key(d.text.holder.name)) then
        return { one = draft.literal(d.text.holder.name), words = d.text.holder.name, is_actor = true }
    elseif scope.they and (key == "winner" and scope.has.winner or key == "buyer" or key == "newcomer") then
        return scope.they
    elseif key ~= tree.noun:lower() and names.class(d, tree.noun:match("%S+$")) then
        return people.party(d, { q = "each", noun = tree.noun })
    elseif names.class(d, tree.noun) and not scope.other then
        return scope.they
    end
    return nil
end

function people.party(d: Draft, tree: Tree): Party
    local scope, q = d.scope :: Scope, tree.q
    local party: any = nil
    if tree.is_actor then
        party = scope.verb and scope.verb.actor or scope.other and scope.they
    elseif q == "they" or q == "their" then
        local account = d.last_thing and d.last_thing.kind == "account" and d.last_thing
        party = scope.subject
            or scope.they
            or account and { one = account.name, words = `the {account.name}` }
    elseif q == "them" then
        party = if scope.other and scope.subject ~= scope.other then scope.other else scope.they
    elseif q == "target" then
        party = scope.other
    elseif q == "that" then
        local post = names.find(d, tree.noun)
        local is_known = names.class(d, tree.noun) or post and scope.they and scope.they.post == post.name
        party = if is_known then scope.other or scope.they or scope.subject else nil
    elseif q == "turn" then
        periods.check_turns(d)
        party = { one = { "has", "Turns", "Current Player" }, words = "the player whose turn it is" }
    elseif q == "most" then
        party = foremost(d, tree)
    elseif q == "random" then
        local all, words = everyone(d, tree)
        local variable = draft.variable(d, "picked")
        local scope = d.scope :: any
        local subject = scope and (scope.subject or scope.they)
        draft.add(d, { "let", variable, { "pick", all, subject and { "text", subject.one } } })
        party = { one = `${variable}`, words = `a random {words}` }
    elseif q == "the" then
        party = definite(d, tree)
    elseif scope.has.tally and OF_A_VOTE[wording.key(tree.noun or "")] and not (tree.that or tree.other) then
        party = definite(d, tree)
    elseif q == "bare" and not tree.that and names.find(d, tree.noun :: string) then
        party = definite(d, tree)
    elseif q == "bare" and not tree.that and not d.text.confined and find(tree.noun :: string, "person") then
        local name = (find(tree.noun, "person") :: Holder).name
        party = { one = draft.literal(name), words = name }
    else
        local list, words = everyone(d, tree)
        party = { list = list, words = `each {words}` }
    end
    local noun = if tree.noun then `"{if q == "that" then q else "the"} {tree.noun}"` else "a pronoun"
    return party or draft.refuse(d, `it is not clear who is meant by {noun}`) or NOBODY
end

-- For a place where several will not do.
function people.single(d: Draft, tree: Tree): Party
    local party = people.party(d, tree)
    return if party.list
        then draft.refuse(d, `it needs one player where it has {party.words}`) or NOBODY
        else party
end

-- Goes on for each of them in turn.
function people.each(d: Draft, tree: Tree): Party
    local party = people.party(d, tree)
    if not party.list then
        return party
    end
    local variable = draft.variable(d, "player")
    local loop = { "each", variable, party.list }
    draft.open(d, loop, loop);
    (d.scope :: Scope).loop = loop
    return { one = `${variable}`, words = party.words }
end

-- Goes on for the one who acts, and then for the one to whom it is done.
function people.both(d: Draft): Party
    local scope, variable = d.scope :: any, draft.variable(d, "player")
    local loop = { "each", variable, { "list", scope.they.one, scope.other.one } }
    draft.open(d, loop, loop)
    return { one = `${variable}`, words = "each of the two" }
end

local function circumstance(d: Draft, tree: Tree): (Formula, string)
    local scope = d.scope :: Scope
    if tree.kind == "someone" then
        local thing = tree.who.q == "the" and tree.who.noun and names.find(d, tree.who.noun :: string)
        if
            thing
            and thing.kind == "switch"
            and (tree :: any).that[1].kind == "is"
            and #(tree :: any).that == 1
        then
            local is = (tree :: any).that[1]
            return circumstance(
                d,
                { kind = "value", of = { what = tree.who.noun }, value = is.what, ["not"] = is["not"] }
            )
        end
        local party, tests, words = people.single(d, tree.who), {}, {}
        for _, that in (tree :: any).that do
            local test, said = predicate(d, that, party.one)
            table.insert(tests, test)
            table.insert(words, said)
        end
        return draft.all(tests), `{party.words} {wording.listed(words, "and")}`
    elseif tree.kind == "compare" then
        local amount, subject = people.quantity(d, tree.amount)
        local test, words = people.within(d, amount, tree.bound)
        return test, `{subject} is {words}`
    elseif tree.kind == "value" then
        local thing = names.thing(d, tree.of.what)
        local owner = if thing.at then nil else people.single(d, tree.of.owner or { q = "they" })
        local value = names.value_of(d, thing, tree.value)
        local test = { "=", names.amount(d, thing, owner and owner.one), value }
        local words = `{if owner then `{owner.words}'s` else "the"} {thing.name} is {if tree["not"]
            then "not "
            else ""}{value}`
        return if tree["not"] then { "not", test } else test, words
    elseif tree.kind == "roll" then
        local roll = people.quantity(d, { kind = "roll" })
        if tree.parity then
            local is_even = { "=", { "/", roll, 2 }, { "floor", { "/", roll, 2 } } }
            return if tree.parity == "even" then is_even else { "not", is_even }, `the roll is {tree.parity}`
        end
        local bound = table.clone(tree.bound)
        bound.exact = true
        local test, words = people.within(d, roll, bound)
        return test, `the roll is {words}`
    elseif tree.kind == "outcome" then
        if not scope.has.tally then
            draft.refuse(d, "nothing before it says which vote is meant")
        end
        return { "=", "$adopted", tree.outcome == "adopted" }, `it is {tree.outcome}`
    elseif tree.kind == "count" then
        local all, noun = everyone(d, tree.of)
        table.insert(scope.reads, names.players(d))
        local test, words = people.within(d, { "size", all }, tree.bound)
        return test, `the number of {noun}s is {words}`
    end
    periods.check_turns(d)
    local test = { "=", { "has", "Turns", "Current Player" }, people.single(d, { q = "they" }).one }
    return if tree["not"] then { "not", test } else test, `it is {if tree["not"] then "not " else ""}eir turn`
end

-- An "if" or "unless" phrase, or "on a 6".
function people.condition(d: Draft, tree: Tree): (Formula, string)
    local joint = if tree.any then "or" else "and"
    local tests: { Formula }, words = { joint }, {}
    for _, part in tree.any or tree.all or { tree } do
        local test, said = circumstance(d, part)
        table.insert(tests, test)
        table.insert(words, said)
    end
    local test = if #tests == 2 then tests[2] else tests
    return if tree["not"] then { "not", test } else test,
        `{if tree["not"] then "unless" else "if"} {wording.listed(words, joint)}`
end

return people
