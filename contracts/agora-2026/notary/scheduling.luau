--!strict
-- Clause 7: scheduled actions.

local acting = require("./acting")
local calendar = require("lib/calendar")
local spendies = require("lib/spendies")
local texts = require("./texts")

local MOST_DAYS = 7
local ABOVE_ANY_FEE = 1000000

class { name = "scheduled action" }

switch { name = "Creator", of = "scheduled action", type = "person" }
switch { name = "Trigger", of = "scheduled action", type = "time" }
switch { name = "Payload", of = "scheduled action", type = "text" }

local FILLERS = " a an the with whose its it and trigger triggers triggering triggered time of at on for is to be set that which"
    .. " in from now after this message later exactly payload following text as follows utc gmt z take effect occur "

local function is_filler(words: string): boolean
    for word in string.gmatch(words, "%w+") do
        if not string.find(FILLERS, ` {word} `, 1, true) then
            return false
        end
    end
    return true
end

-- "2026-06-03 12:00", "noon UTC on 3 June" or "48 hours from now". Every word must be understood.
local function trigger_in(written: string): Time?
    local plain = string.gsub(texts.plain(written), "(%d)t(%d)", "%1 %2")
    for at in string.gmatch(plain, "()%f[%w]") do
        local rest = string.sub(plain, at :: any)
        local ends = texts.span_end(rest)
        if ends then
            local others = string.sub(plain, 1, (at :: any) - 1) .. string.gsub(rest, "^%w+[ -]%a+", "")
            return if is_filler(others) then ends else nil
        end
    end
    plain = string.gsub(string.gsub(plain, "%f[%a]noon", "12:00"), "%f[%a]midnight", "00:00")
    local hour, minute, second = string.match(plain, "(%d%d?):(%d%d):?(%d?%d?)")
    local day = string.gsub(plain, "%d%d?:%d%d:?%d?%d?", " ", 1)
    local others = day
    for _, form in
        { "%d%d%d%d%-%d%d?%-%d%d?", "%d%d?%a?%a? o?f? ?%a%a%a+,? ?%d*", "%a%a%a+ %d%d?%a?%a?,? ?%d*" }
    do
        local found = string.match(day, form)
        local start = found and calendar.read(found, (calendar.parts(now())))
        others = string.gsub(day, form, " ", 1)
        if
            start
            and hour
            and is_filler(others)
            and (tonumber(hour) or 0) < 24
            and (tonumber(minute) or 0) < 60
        then
            return start
                + (tonumber(hour) or 0) * HOUR
                + (tonumber(minute) or 0) * 60
                + (tonumber(second) or 0)
        end
    end
    return nil
end

local FEE = "[a fee of] <fee: number> (spendy|spendies)"
local CREATE =
    "((create|make|buy) (a|this|the following) scheduled action|schedule (an|this|the following) action)"

action {
    name = "schedule",
    clause = "7",
    help = "Pay 1 to 7 Spendies to have a text act for you, up to that many days from now.",
    example = "I pay 2 Spendies to create a Scheduled Action with a Trigger of 48 hours from now and the Payload { I push the Boulder. }",
    says = {
        `(pay|spend) {FEE} [in order] to {CREATE} <when: words> <text: text>`,
        `(pay|spend) {FEE} [in order] to {CREATE} [with [the] payload [of]] <text: text> <when: words>`,
        `{CREATE} (for|[by] paying) {FEE} <when: words> <text: text>`,
        `{CREATE} <when: words> <text: text> (for|[by] paying) {FEE}`,
        `(pay|spend) {FEE} [in order] to {CREATE} <labelled: text>`,
    },
    by = "player",
    -- It takes the words that state a fee from the verb below, and from the Spendor's fee, which keeps no Payload.
    applies = ABOVE_ANY_FEE,
    act = function(player, said)
        check(not acting.current(), "a promise or a Scheduled Action cannot create a Scheduled Action")
        check(said.fee >= 1 and said.fee <= MOST_DAYS, `the fee is from 1 to {MOST_DAYS} Spendies`)
        if said.labelled then
            local when, payload = string.match(said.labelled, "^%s*[Tt]rigger:(.-)\n%s*[Pp]ayload:%s*(.+)$")
            said.when, said.text =
                when or "", payload and (string.match(payload, "^{%s*(.-)%s*}%s*$") or payload)
        end
        local trigger = trigger_in(said.when)
            or hold('its Trigger is not clear; write it as "2026-06-03 12:00 UTC" or "48 hours from now"')
        local latest = now() + said.fee * DAY
        check(
            trigger >= now() and trigger <= latest,
            `for that fee, its Trigger is from now until {date(latest)}`
        )
        spendies.take(player, said.fee)
        local action = create("scheduled action", `Scheduled Action {next_number("scheduled action")}`)
        action.Creator, action.Trigger, action.Payload = player, trigger, said.text
        schedule("trigger", trigger, action)
        say(`{action} takes effect at {date(trigger)}.`)
    end,
}

action {
    name = "schedule without a fee",
    clause = "7",
    unlisted = true,
    says = { `{CREATE} <terms: words>` },
    act = function(_, said)
        if texts.mentions(string.gsub(said.terms, "%b{}", ""), { "spend", "fee" }) then
            hold('it is not clear what is paid; write "I pay 2 Spendies to create a Scheduled Action ..."')
        end
        fail(
            'that has a fee of 1 Spendy for each day; write "I pay 2 Spendies to create a Scheduled Action ..."'
        )
    end,
}

local function take_effect(action: Holder)
    local creator, payload = action.Creator, action.Payload
    cancel("trigger", action)
    expel(action, "scheduled action")
    say(`{action} takes effect, so {creator} acts by its Payload.`)
    local refusal = acting.try(payload, creator, action)
    if refusal and acting.is_others_business(payload) then
        say("What it does is for other officers to record.")
    elseif refusal and acting.is_followed() then
        refer(`{creator}'s {action} is due. Enter any of it that changes your records:\n\n{payload}`)
    elseif refusal then
        local trouble = `The daemon has done nothing of {creator}'s {action}, since {refusal}.`
        say(trouble)
        tell(
            creator,
            `{action} did not work`,
            `{trouble} The officer will enter any of it that works.\n\n{payload}`
        )
        refer(`{trouble} Enter any of it that works by the rules:\n\n{payload}`)
    end
end

timer {
    name = "trigger",
    order = 90,
    clause = "7",
    help = "A Scheduled Action takes effect",
    run = function()
        -- All that are due, since those with one Trigger go in the order of their creation.
        for _, action in members("scheduled action") do
            if action.Trigger <= now() then
                take_effect(action)
            end
        end
    end,
}

return {}
