--!strict
-- What players start with, what falls due to them, and what they are by what they have.

local amounts = require("./amounts")
local consequences = require("./consequences")
local draft = require("./draft")
local effects = require("./effects")
local names = require("./names")
local people = require("./people")
local periods = require("./periods")
local triggers = require("./triggers")
local wording = require("./wording")

type Draft = draft.Draft
type Scope = draft.Scope
type Tree = draft.Tree

local holdings = {}

-- Each one that is bought is kept under the time or the turn at which it falls due.
function holdings.maturing(d: Draft, tree: Tree)
    local sale = d.scope and d.scope.verb
    local thing = names.thing(d, tree.thing)
    d.leans[d.sentence] = true
    if not sale or sale.goods ~= thing.name then
        draft.refuse(d, `it does not follow a sentence that sells {wording.a(thing.name)}`)
        return
    end
    local stretch, key, now: Formula, wait: number, words =
        tree.stretch, { `{thing.name} due to `, "$who" }, { "now" }, 0, ""
    if stretch.unit == "turn" or stretch.unit == "round" then
        now, wait = periods.of(d, stretch).stamp, tonumber(stretch.n) or 1
        words = wording.counted(wait, stretch.unit)
    else
        wait, words = periods.seconds(d, stretch)
    end
    draft.add(d, { "let", "who", "$actor" })
    draft.add(d, draft.remember(d, key, { "list", draft.recall(d, key), { "+", now, wait } }))
    local soonest = { "schedule", `{thing.name} falls due`, { "min", draft.recall(d, key) }, "$who" }
    local is_timed = now[1] == "now"
    draft.add(d, if is_timed then soonest else true)
    local fields = thing.fields or {} :: any
    fields.fixed = true
    local scope = consequences.begin(d)
    local steps, party = scope.frames[1].steps, { one = "$who", words = "its buyer" } :: draft.Party
    draft.add(d, { "lose", "$who", thing.name, 1 })
    local gains = effects.deeds(d, party, { { kind = "gain", lots = tree.lots } })
    local is_due, is_owned = { "<=", "$due", now }, { ">", { "has", "$who", thing.name }, 0 }
    local redeem = {
        "do",
        { "each", "due", draft.recall(d, key), { "if", { "and", is_due, is_owned }, steps } },
        draft.remember(d, key, { "those", "due", draft.recall(d, key), { "not", is_due } }),
    }
    if is_timed then
        local again = { "if", { ">", { "size", draft.recall(d, key) }, 0 }, soonest }
        draft.declare(
            d,
            "timer",
            { name = soonest[2], does = { { "let", "who", "$holder" }, redeem, again } }
        )
    else
        local owed = { "those", "who", { "members", "person" }, { ">", { "size", draft.recall(d, key) }, 0 } }
        periods.each(d, periods.of(d, stretch), false, { "each", "who", owed, redeem })
    end
    draft.say(
        d,
        `{words} after {wording.a(thing.name :: string)} is bought, it is destroyed, and its buyer {gains}`
    )
end

-- Has the steps done now, and again whenever something that they read has changed.
local function keep_true(d: Draft, steps: Formula)
    local watches = { names.players(d), table.unpack((d.scope :: Scope).reads) }
    draft.declare(d, "standing", { watches = watches, does = { steps } })
    periods.at_start(d, steps)
end

function holdings.title(d: Draft, tree: Tree)
    local post = names.find(d, tree.name)
    consequences.begin(d)
    if tree.who.q ~= "most" or not post or post.kind ~= "post" then
        draft.refuse(d, `it is not clear who is the {tree.name}`)
        return
    end
    names.check_change(d, post)
    local leader = people.party(d, tree.who)
    local seat = { "put", draft.literal(post.at), post.switch, "$leader" }
    keep_true(d, {
        "do",
        { "let", "leader", false },
        { "each", "each", leader.list, { "let", "leader", "$each" } },
        seat,
    })

    local scope = d.scope :: Scope
    scope.they, scope.is_lasting =
        { one = names.amount(d, post), words = `the {post.name}`, post = post.name }, true
    draft.say(d, `the {post.name} is always {leader.words} (in a tie, nobody is)`)
end

function holdings.status(d: Draft, tree: Tree)
    local switch, value = names.value(d, tree.name)
    consequences.begin(d)
    if not switch or not switch.is_worked_out then
        draft.refuse(d, `"{tree.name}" has a meaning already; write "becomes {tree.name}"`)
        return
    end
    local class, tests, noun = people.description(d, tree.who, "$who")
    local put = { "put", "$who", switch.name, { "if", draft.all(tests), value, switch.values[1] } }
    keep_true(d, { "each", "who", { "members", class }, put })
    draft.say(d, `{wording.a(noun)} is {value}, for as long as that is so`)
    d.scope = nil
end

-- What newcomers start with. If this text declares the thing, so do those who are playing already.
function holdings.start(d: Draft, written: Tree)
    local tree = table.clone(written)
    tree.who = tree.who or { q = "each" }

    local gains = { { kind = "gain", lots = tree.lots } }
    if tree.who.q == "random" or tree.who.q == "the" then
        consequences.once(d, function()
            return effects.clauses(d, { { who = tree.who, does = gains } })
        end)
        return
    end
    local is_new = consequences.is_newcomer(tree.who)
    if tree.is_figure and not names.thing(d, tree.lots[1].what or "").fields then
        draft.refuse(d, 'it does not say when; write "Each player starts with" or "When this rule passes"')
    end

    for _, lot in tree.lots do
        local scope = consequences.begin(d)
        local steps = scope.frames[1].steps
        triggers.on(d, { { kind = "joins", is_guarded = true } }, if is_new then nil else tree.who)
        local amount = amounts.lot(d, lot, nil)
        local thing, key = amount.thing, { `started with {amount.thing.name}: `, "$who" }
        names.check_change(d, thing)
        local give = { if thing.kind == "asset" then "gain" else "put", "$who", thing.name, amount.n }
        -- Otherwise leaving and joining again would mint it.
        local once = { "if", { "not", draft.recall(d, key) }, { "do", draft.remember(d, key, true), give } }
        draft.add(d, if thing.kind == "asset" then once else give)
        local is_for_all = thing.fields and not is_new
        if is_for_all and thing.kind == "switch" and type(amount.n) == "number" then
            thing.fields.default = amount.n
        elseif is_for_all then
            periods.at_start(d, {
                "each",
                "who",
                people.party(d, tree.who).list,
                if thing.kind == "asset" then steps else once,
            })
        end
        draft.say(d, `each {if is_for_all then "" else "new "}{names.player(d)} starts with {amount.words}`)
    end
    d.scope = nil
end

return holdings
