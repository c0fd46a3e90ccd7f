--!strict
-- Each kind of move that a sentence can allow: its words, its checks and its steps.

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

function moves.flip(d: Draft, verb: Verb, move: Tree, is_first: boolean?): string
    local thing, value = nil :: any, nil :: string?
    if move.value then
        thing, value = names.value(d, move.value)
    end
    if move.what and move.value then
        thing = names.thing(d, move.what)
        value = names.value_of(d, thing, move.value)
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
        `upgrade my {thing.name} to [a] <value: {words}>`,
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
    local slot, whom = moves.aim(d, verb, { q = "a", other = move.other })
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
    return `make {if move.other then whom else "any player"} the {post.name}`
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

function moves.win(d: Draft, verb: Verb): string
    effects.deeds(d, verb.actor, { { kind = "win" } })
    moves.call(
        d,
        verb,
        "declare victory",
        "declare|claim",
        "declare victory",
        { "(declare|claim) (victory|a win)" }
    )
    verb.fields.limit, verb.is_counted = { times = 1 }, true
    draft.at_last(d, function()
        if not (verb.fields.requires or verb.fields.costs or verb.fields.dependent) then
            draft.refuse(d, "it does not say what a player needs in order to win")
        end
    end)
    return "declare victory, and so win, once"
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
        `{word} {members("proposal")[1] or "Proposal 1"}`,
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
    local has_object = move.thing and (move.towards or not target)
    local phrase =
        `{start}{if has_object then ` {if own then `{own:lower()} ` else ""}{move.thing}` else ""}{if move.towards
            then ` {string.lower(move.towards :: string)}`
            else ""}`
    local used = has_object and names.find(d, move.thing)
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
    local says = { `{phrase} {slot}` }
    if used and used.kind == "asset" and move.article and not target then
        table.insert(says, `{start} <times> [more] [of my] {move.thing}`)
    end
    moves.call(d, verb, phrase, word, `{phrase}{if target then ` {moves.a_player()}` else ""}`, says)
    -- The rule's own word prevails over another contract's synonym.
    verb.fields.applies = not d.text.confined or nil
    local scope = d.scope :: Scope
    draft.at_last(d, function()
        local is_idle = #scope.frames[1].steps == 1 and not verb.is_heeded
        if is_idle and (has_object or verb.fields.costs or verb.is_doubted) then
            draft.refuse(d, `no sentence that runs says what it does to "{phrase}"`)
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
