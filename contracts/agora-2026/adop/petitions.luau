--!strict
-- Clause 8: petitions to an office, which its holder must answer.

local duties = require("./duties")
local offices = require("./offices")

-- When each player's unanswered petition was made.
switch { name = "Petitions", of = "office", internal = true, keyed = true }

-- An answer can be plain talk, which the daemon does not recognise, so it stops asking for one.
local REMEMBERED = 2 * WEEK

action {
    name = "petition",
    clause = "8",
    help = "Ask an officer to do something, which e must answer within 7 days.",
    example = "I petition the Tailor to award the Gray Ribbon.",
    says = {
        `petition [the office of] <office: holder> ((to|for|about|regarding) <plea: words>|[as follows] <text: text>)`,
    },
    by = "player",
    act = function(player, said)
        local office = said.office
        if not is(office, "office") then
            return say(`{office} is no office, so no answer is required.`)
        end
        check(office.Holder or offices.is_unknown(office), `{office} is vacant, so nobody can be petitioned`)
        set_entry(office, "Petitions", player, now())
        say(`The {office} is to answer by {date(now() + WEEK)}.`)
    end,
}

action {
    name = "answer a petition",
    clause = "8",
    help = "As an officer, say that you are answering a petition.",
    example = "I respond to Bo's petition.",
    says = {
        "(respond to|answer) (<who: person>'s|this|the [above]) petition [as follows] [<text: text>]",
    },
    act = function(actor, said)
        local open = {}
        for _, office in members("office") do
            for _, petition in entries(office, "Petitions") do
                local is_meant = (said.who or petition.key) == petition.key
                    and now() - petition.value < REMEMBERED
                if is_meant and call("adop.may_exercise", office, actor) then
                    table.insert(open, { office = office, by = petition.key })
                end
            end
        end
        check(#open > 0, `no such petition awaits {actor}'s answer`)
        if #open > 1 and not said.who then
            hold("it does not say whose petition")
        end
        for _, petition in open do
            call("adop.exercise", petition.office, actor)
            set_entry(petition.office, "Petitions", petition.by, nil)
            say(`{petition.by}'s petition to the {petition.office} is answered.`)
        end
    end,
}

on {
    name = "answers due",
    event = "due asked",
    run = function(): { Due }
        local due: { any } = {}
        for _, office in members("office") do
            for _, petition in entries(office, "Petitions") do
                if now() - petition.value < REMEMBERED then
                    table.insert(
                        due,
                        duties.due(office.name, `answer {petition.key}'s petition`, petition.value + WEEK)
                    )
                end
            end
        end
        return due
    end,
}

return {}
