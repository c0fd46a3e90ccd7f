--!strict
-- What is granted for a reason. Whether it was earned is for other offices to say, so that is assumed.

local amounts = require("./amounts")
local declaration = require("./declaration")
local ledger = require("./ledger")
local wordings = require("./wordings")

type Reward = typeof(declaration.rewards[1])

local names: { string } = {}
local aliases: { [string]: string } = {}
local by_name: { [string]: Reward } = {}
-- When a person last got any of the office's assets other than by a transfer.
local GRANTED, minds_grants = `Granted by the {declaration.office}`, false
for _, reward in declaration.rewards do
    table.insert(names, reward.name)
    by_name[reward.name] = reward
    minds_grants = minds_grants or reward.unless_granted
    for _, other in reward.called do
        aliases[other] = reward.name
    end
end

local function spaced(text: string): string
    return ` {string.gsub(string.lower(text), "%W+", " ")} `
end

-- The reward that a reason names: "judging CFJ 12", "my focus grant".
local function reward_for(why: string): Reward?
    local found: Reward? = nil
    for _, reward in declaration.rewards do
        for _, label in { reward.name, table.unpack(reward.called) } do
            if string.find(spaced(why), spaced(label), 1, true) then
                if found and found ~= reward then
                    hold(`it could be a {found.name} or a {reward.name}`)
                end
                found = reward
            end
        end
    end
    return found
end

local function use_allowance(reward: Reward, player: Holder, why: string?)
    local deed = `get a {reward.name}`
    if reward.days_apart then
        allow(player, `be given a {reward.name}`, { within = reward.days_apart * DAY })
    end
    if reward.once_per == "registration" then
        allow(player, `{deed} for registering at {date(player["Registered At"] or 0)}`, { times = 1 })
    elseif reward.once_per == "reason" then
        local reason = why or hold(`it does not say what the {reward.name} is for`)
        -- "CFJ 12" and "case #12" are one reason.
        local number = string.match(reason, "%d+")
            or hold(`it gives no number for what the {reward.name} is for`)
        allow(player, `{deed} for number {number}`, { times = 1 })
    elseif reward.once_per then
        allow(player, deed, { per = reward.once_per })
    end
end

local function bestow(actor: Holder, reward: Reward, said: Said)
    local player, is_officer = said.to or actor, ledger.can_grant(actor)
    check(is(player, "player"), `{player} is not a player`)
    check(
        reward.given_by ~= "others" or player ~= actor,
        `only other players can give {player} a {reward.name}`
    )
    if
        not is_officer and (reward.given_by == "officers" or reward.given_by == "self" and player ~= actor)
    then
        hold(`{actor} is not on record as an officer who can grant a {reward.name}`)
    end
    local due = amounts.due(reward.gives, player)
    local function agreed(): { Lot }?
        for _, choice in if reward.one_of and said.what then due else {} do
            local lots = amounts.as_stated({ choice }, said.what, reward.at_most)
            if lots then
                return lots
            end
        end
        return if reward.one_of then nil else amounts.as_stated(due, said.what or {}, reward.at_most)
    end
    -- An officer's word on the amount holds, unless it is in eir own favour.
    local lots = agreed() or is_officer and player ~= actor and said.what
    if not lots or reward.at_most and not said.what then
        local bound = if reward.at_most then "a stated amount of up to " else ""
        hold(`a {reward.name} is {bound}{amounts.wording(due, if reward.one_of then " or " else nil)}`)
    end
    use_allowance(reward, player, said.why)
    if reward.unless_granted and (player[GRANTED] or -1) >= (player["Registered At"] or 0) then
        say(`{player} has had a grant since registering, and so does not get {amounts.wording(due)}.`)
    else
        amounts.give(player, lots)
    end
end

-- Every office that has a reward of that name gives its share.
local function announce_reward(actor: Holder, reward: Reward, said: Said)
    local player = said.to or actor
    bestow(actor, reward, said)
    emit(
        "rewarded",
        { contract = this(), name = reward.name, actor = actor, player = player, why = said.why }
    )
    say(
        `This is {player}'s {reward.name}{if reward.given_by == "anyone" and declaration.complete
            then ""
            else ", which is assumed to be earned"}.`
    )
end

if #names > 0 then
    local IS_OWN: { Formula } = { "among", "$name", ledger.literal(names) }
    on {
        name = "share asked",
        event = "reward asked",
        applies = IS_OWN,
        does = { ledger.literal(declaration.title) },
    }
    on {
        name = "share",
        event = "rewarded",
        applies = { "and", IS_OWN, { "not", ledger.IS_OWN_ACT } },
        run = function(given)
            bestow(given.actor, by_name[given.name], { to = given.player, why = given.why })
        end,
    }
end

if minds_grants then
    switch { name = GRANTED, of = "person", type = "time", internal = true }
    standing {
        name = "note grants",
        watches = ledger.families,
        run = function(changes)
            for place, change in changes do
                local gain, before = change.after - change.before, changes[place - 1]
                -- A payday that clears has the same shape, with more than two in it.
                local is_transfer = before
                    and before.holder ~= change.holder
                    and before.before - before.after == gain
                    and (#changes == 2 or message() ~= nil)
                if gain > 0 and not is_transfer and is(change.holder, "person") then
                    change.holder[GRANTED] = now()
                end
            end
        end,
    }
end

local MY, GRANT, CLAIM = "[my|eir|his|her|their|a|one]", "(grant|award)", "(claim|collect)"

if #names > 0 then
    local REWARD = `reward of the {declaration.office}`
    local NAMED, WHY = `{MY} <reward: {REWARD}>`, "[for <why: words>]"
    -- Where the rules fix what it is, a list of its contents only informs, and may name other offices' assets.
    local CONTENTS = if declaration.complete
        then "[(of|with|consisting of|containing|comprising|gaining|granting em) <contents: words>]"
        else "[of <what: assets>]"
    words { name = REWARD, values = names, aliases = if next(aliases) then aliases else nil }
    action {
        name = "claim a reward",
        help = `Claim one of these: {table.concat(names, ", ")}.`,
        example = `I claim a {names[1]}.`,
        says = {
            `({CLAIM}|take) {NAMED} {CONTENTS} {WHY}`,
            `({GRANT}|give) <to: each person> {NAMED} {CONTENTS} {WHY}`,
            `({GRANT}|give) {NAMED} to <to: each person> {WHY}`,
            `cause <to: each person> to (receive|gain|get) {NAMED} {CONTENTS}`,
            `{CLAIM} {MY} reward for <why: words>`,
        },
        -- The first office that has it takes the sentence.
        applies = {
            "do",
            { "let", "offices", { "emit", "reward asked", { name = { "or", "$reward", "" } } } },
            { "or", { "not", "$reward" }, { "=", "$offices.1", ledger.literal(declaration.title) } },
        },
        by = "player",
        act = function(actor, said)
            local reward = by_name[said.reward] or reward_for(said.why)
            announce_reward(actor, reward or hold(`no reward is declared for {said.why}`), said)
        end,
    }
end

-- With no rewards and no granters, any such sentence is held as it is.
for _, family in if #declaration.granted_by > 0 or #names > 0 then ledger.families else {} do
    local WHAT, WHY = `<what: {family}>`, "(for|as) <why: words>"
    action {
        name = `grant {wordings.plural(family)} for a reason`,
        help = `Claim {wordings.plural(family)} that you have earned or, as an officer who can, grant them.`,
        example = `I claim 5 {wordings.plural(family)} for judging CFJ 12.`,
        unlisted = #declaration.granted_by == 0,
        says = {
            `{CLAIM} [{MY} reward of] {WHAT} {WHY}`,
            `{GRANT} <to: person> {WHAT} {WHY}`,
            `{GRANT} {WHAT} to <to: person> {WHY}`,
            `{GRANT} <to: each person> {WHAT} each [{WHY}]`,
        },
        by = "player",
        act = function(actor, said)
            local reward, player = reward_for(said.why or ""), said.to or actor
            if reward then
                announce_reward(actor, reward, said)
            elseif string.match(said.why or "", "^%d") or string.match(said.why or "", "^a fee") then
                hold('it may name a price; write "I pay ... to ..."')
            else
                ledger.must_be_granter(actor, player, family)
                amounts.give(player, said.what)
            end
        end,
    }
end

return {}
