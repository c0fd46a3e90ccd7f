--!strict
-- Each kind of move that a sentence can allow: its words, its checks and its steps.

local amounts = require("./amounts")
local draft = require("./draft")
local effects = require("./effects")
local limits = require("./limits")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree
type Verb = limits.Verb

local moves = {}

local BUY =
    "buy|purchase|get|gain|obtain|acquire|create|receive|hire|build|craft|collect|claim|take|heal|restore|regain|recover"
local CONVERT = "convert|exchange|sell|redeem|swap|trade in|trade"
-- The game gives each of these a meaning, or a player would expect it to.
local LOADED = string.split(
    "vote propose register deregister join leave quit intend object support withdraw retract resign abstain pass "
        .. "forfeit appeal veto judge call agree offer accept bid trade transfer amend repeal enact challenge request "
        .. "submit create destroy win invoke declare start end change choose use spend sell buy delete edit discuss",
    " "
)

function moves.a_player(): string
    return (members("player")[2] or members("player")[1] or "Bo") :: any
end

-- Names the verb. `words` are those by which other sentences speak of it.
function moves.call(d: Draft, verb: Verb, name: string, words: string, example: string, says: { string })
    verb.words = words:split("|")
    for _, other in d.verbs do
        if other ~= verb and other.fields.name == name then
            draft.refuse(d, `an earlier sentence already lets a player {name}`)
        end
    end
    for _, other in names.verbs(d, verb.words[1]) do
        if other.name == name and name ~= "choose" then
            draft.refuse(d, `{other.contract} already lets a player {name}`)
        end
    end
    verb.fields.name, verb.fields.says, verb.fields.example = name, says, `I {example}.`
    verb.fields.tags = { verb.words[1] }
    d.tries[d.sentence] = verb.fields.example
    draft.concerns(d, verb.words[1])
end

-- Gives the slot for the player that it is done to, and that player in words.
function moves.aim(d: Draft, verb: Verb, target: Tree): (string, string)
    if target.q ~= "a" and target.q ~= "bare" then
        draft.refuse(d, "it is not clear whom the player may choose")
    end
    local class, tests, noun = people.description(d, target, "$target")
    local words = wording.a(noun):gsub("^an other", "another")
    if #tests > 0 then
        limits.require(verb, draft.all(tests), `that can be done only to {words}`)
    end
    (d.scope :: Scope).other = { one = "$target", words = "the chosen player" }
    verb.slots = { { name = "target", is_person = true } }
    return `<target: {class}>`, words
end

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

function moves.sell(d: Draft, verb: Verb, move: Tree): string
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

-- Awards, fines and thefts, of a fixed amount or of one that the player chooses.
function moves.affect(d: Draft, verb: Verb, move: Tree): string
    local scope = d.scope :: Scope
    local slot, whom = moves.aim(d, verb, move.target)
    local lot, stated = move.goods, "<amount: number>"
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
        verb.fields.says[2] = if lot.chosen then nil else verb.fields.says[2]
    end
    draft.add(d, step)
    scope.amount, scope.has.aimed = { step = step, thing = thing }, true
    return words
end

function moves.flip(d: Draft, verb: Verb, move: Tree, is_first: boolean?): string
    local thing, value = nil :: any, nil :: string?
    if move.value then
        thing, value = names.value(d, move.value)
    end
    thing = thing or names.thing(d, move.what or move.value)
    names.check_change(d, thing)
    if thing.at or not thing.values then
        return draft.refuse(d, `{thing.name} is not a player's choice among values`) or ""
    end
    local words = `value of {thing.name} in {d.text.id}`
    if not d.things[words] then
        d.things[words] = draft.declare(d, "words", { name = words, values = thing.values })
    end
    local says = {
        `@flip {thing.name}`,
        `((move|travel|go) to|become|choose|pick) [the] <value: {words}> [as my {thing.name}]`,
    }
    local name =
        `{if is_first then "choose" else "change"} eir {thing.name}{if value then ` to {value}` else ""}`
    moves.call(
        d,
        verb,
        name,
        "change|flip|move|travel|become",
        `change my {thing.name} to {value or (thing :: any).values[#(thing :: any).values]}`,
        says
    )
    draft.concerns(d, thing.name)
    local present = names.amount(d, thing, "$actor")
    verb.fields.applies = if is_first
        then { "not", present }
        elseif value then { "=", "$value", value }
        elseif thing.is_chosen then present
        else nil
    verb.flips, d.objects[d.sentence] = thing, thing.name

    limits.require(
        verb,
        { "=", { "or", "$holder", "$actor" }, "$actor" },
        `a player can change only eir own {thing.name}`
    )
    limits.require(verb, { "not", { "=", present, "$value" } }, `that is eir {thing.name} already`)
    draft.add(d, { "put", "$actor", thing.name, "$value" })
    return name
end

function moves.appoint(d: Draft, verb: Verb, move: Tree): string
    local post = names.find(d, move.office)
    names.check_rule(d, "fill an office")
    if not post or post.kind ~= "post" then
        return draft.refuse(d, `the game has no office called "{move.office}"`) or ""
    end
    names.check_change(d, post)
    local slot = moves.aim(d, verb, { q = "a" })
    local office = names.pattern(post)
    local says = { `(appoint|make|name|choose|select) {slot} [as|to be|to act as] [the] [new] {office}` }
    moves.call(
        d,
        verb,
        `appoint the {post.name}`,
        "appoint",
        `appoint {moves.a_player()} as {post.name}`,
        says
    )
    verb.fields.applies = true
    draft.add(d, { "put", draft.literal(post.at), post.switch, "$target" })
    limits.reserve(d, post)
    return `make any player the {post.name}`
end

function moves.take_office(d: Draft, verb: Verb, move: Tree): string
    local post = names.find(d, move.value)
    effects.deeds(d, verb.actor, { { kind = "become", what = move.value } })
    moves.call(
        d,
        verb,
        `become the {post.name}`,
        "become",
        `become the {post.name}`,
        { `become [the] {post.name}` }
    )
    verb.fields.applies = true
    limits.require(verb, { "not", { "=", names.amount(d, post), "$actor" } }, `e is the {post.name} already`)
    limits.reserve(d, post)
    return `become the {post.name}`
end

function moves.decide(d: Draft, verb: Verb, adopts: boolean): string
    names.check_rule(d, "decide proposals")
    names.check_franchise(d)
    local offer = names.offer(d, "decide", { "proposals", "suber" })
        or draft.refuse(d, "only a vote decides this game's proposals")
    local words = if adopts then "approve|accept" else "reject|veto|refuse"
    local word = words:match("%a+")
    moves.call(
        d,
        verb,
        `{word} a proposal`,
        words,
        `{word} Proposal {if installed("suber") then 301 else 1}`,
        { `({words}) <proposal: proposal>` }
    )
    draft.add(d, { "call", offer or "", "$proposal", adopts });
    (d.scope :: Scope).has.proposal = true
    return `{word} a proposal, which settles it with no vote`
end

function moves.advance(d: Draft, verb: Verb, move: Tree): string
    local counter, unit = d.things[wording.key(periods.counter(move.unit))], move.unit
    if not counter then
        return draft.refuse(d, `no sentence of this rule says who ends the {unit}`) or ""
    end
    local says = {
        `(end the [current]|(start|begin|declare) a new|(progress|advance|move on|move) to the next) [<any: name>] {unit}`,
    }
    moves.call(d, verb, `end the {unit}`, "end|advance|progress", `end the {unit}`, says)
    local details = { actor = "$actor" }
    draft.add(d, { "emit", `{unit} ended`, details })
    draft.add(d, { "gain", draft.GAME, counter.name, 1 })
    draft.add(d, { "emit", `{unit} began`, details })
    return `end the {unit}, and so begin the next`
end

function moves.new_verb(d: Draft, verb: Verb, move: Tree): string
    local word: string = move.verb:lower()
    local target = move.target
        or move.thing
            and move.article ~= "the"
            and names.class(d, move.thing)
            and { q = "a", noun = move.thing }
    local start = `{word}{if move.preposition then ` {(move :: any).preposition:lower()}` else ""}`
    local own = if move.article and not table.find({ "a", "an", "the" }, string.lower(move.article))
        then "my"
        else move.article
    local phrase = `{start}{if move.thing and not target
        then ` {if own then `{own:lower()} ` else ""}{move.thing}`
        else ""}`
    local used = move.thing and not target and names.find(d, move.thing)
    if
        move.proposal
        or phrase:find("[%[%]()|<>]")
        or (phrase == word and table.find(LOADED, word))
        or word == "vote"
        or word == "propose"
    then
        draft.refuse(d, `the game does not know what it would be to "{phrase}" in this way`)
    end
    local owner = if phrase == start then names.owner_of_verb(d, word) else nil
    if owner then
        draft.refuse(d, `{owner} already has the verb "{word}"`)
    end
    local slot, whom = "", ""
    if target then
        slot, whom = moves.aim(d, verb, target)
    end
    moves.call(
        d,
        verb,
        phrase,
        word,
        `{phrase}{if target then ` {moves.a_player()}` else ""}`,
        { `{phrase} {slot}` }
    )
    -- The rule's own word prevails over another contract's synonym.
    verb.fields.applies = not d.text.confined or nil
    local scope = d.scope :: Scope
    draft.at_last(d, function()
        local is_idle = #scope.frames[1].steps == 1 and not verb.is_heeded
        if is_idle and (move.thing and not target or verb.fields.costs or verb.is_doubted) then
            draft.refuse(d, "it does not say what that does")
        elseif
            used
            and used.kind == "asset"
            and not (
                table.find(scope.writes, used.name :: string) or table.find(scope.reads, used.name :: string)
            )
        then
            draft.refuse(
                d,
                `it does not say whether the {used.name} is needed or used up; write "spend {wording.a(
                    used.name
                )} to ..."`
            )
        end
    end)
    return `{phrase}{if target then ` {whom}` else ""}`
end

function moves.choose(d: Draft, verb: Verb, target: Tree): string
    local slot, whom = moves.aim(d, verb, target)
    moves.call(
        d,
        verb,
        "choose",
        "choose|pick|select",
        `choose {moves.a_player()}`,
        { `(choose|pick|select) {slot} [(for|under) {d.text.holder}]` }
    )
    verb.is_choice = true
    return `choose {whom}`
end

return moves
