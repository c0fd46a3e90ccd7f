--!strict
-- Clause 8: the weekly report, the messages that are drafted, and what is due.

local blots = require("./blots")
local infractions = require("./infractions")

type Paragraph = { text: string?, quoted: string? }

local function described(infraction: Holder): any
    local rule = infraction["Rule Broken"]
    return {
        name = infraction,
        infracter = infraction.Infracter,
        charge = infraction.Offence or if rule then `Rule {rule}` else nil,
        incident = infraction.Incident,
        class = infraction["Infraction Class"],
        status = infraction.Status,
        noter = infraction.Noter,
        noted = infraction.Noted,
        investigated = infraction.Investigated,
        penalty = infraction.Penalty,
        forgiven = infraction.Forgiven,
        automatically = infraction.Automatically,
    }
end

report {
    name = "blots",
    title = "Police Blotter",
    office = "Referee",
    headings = { Fugitive = "former player", Fugitives = "former players" },
    data = function()
        local players, ruthless, recent = {}, {}, {}
        for _, player in members("player") do
            if count(player, "Blot") > 0 then
                table.insert(players, { owner = player, count = count(player, "Blot") })
            end
            if player.Aggression == "Ruthless" then
                table.insert(ruthless, { name = player, since = player["Ruthless Since"] })
            end
        end
        for _, infraction in members("infraction") do
            local latest =
                math.max(infraction.Noted or 0, infraction.Investigated or 0, infraction.Forgiven or 0)
            if latest >= start_of("week") - WEEK or infractions.is_pending(infraction) then
                table.insert(recent, described(infraction))
            end
        end
        return { players = players, fugitives = blots.fugitives(), ruthless = ruthless, infractions = recent }
    end,
}

-- The penalty offered is the least that is not nothing, or the most for a Ruthless player.
local function investigations(office: string): { Paragraph }
    local paragraphs: { Paragraph }, drafted: { [Holder]: number } = {}, {}
    for _, infraction in infractions.those(infractions.is_pending) do
        local infracter, class = infraction.Infracter, infraction["Infraction Class"]
        if infractions.investigator(infracter) ~= office then
            continue
        end
        -- Each investigation raises the Base of the next.
        local base = math.min(infractions.base(infraction) + (drafted[infracter] or 0), class)
        drafted[infracter] = (drafted[infracter] or 0) + 1
        local penalty = if infracter.Aggression == "Ruthless"
            then class
            else math.min(math.max(base, 1), class)
        table.insert(
            paragraphs,
            {
                text = `{infraction} is {infracter}'s. {infraction.Noter} noted it at {date(infraction.Noted)} UTC, in these words.`,
            } :: Paragraph
        )
        table.insert(paragraphs, { quoted = infraction.Incident } :: Paragraph)
        table.insert(
            paragraphs,
            {
                text = `Its Class is {class} and its Base is {base}. `
                    .. `I investigate {infraction}, specifying {penalty} blot{if penalty == 1 then "" else "s"}.`,
            } :: Paragraph
        )
    end
    return if #paragraphs > 0 then paragraphs else { { text = `No infraction awaits the {office}.` } }
end

local DRAFTS = { Referee = "investigations", Arbitor = "referee-infractions" }

for _, office in { "Referee", "Arbitor" } do
    report {
        name = DRAFTS[office],
        title = "Investigations",
        office = office,
        draft = true,
        data = function()
            return investigations(office)
        end,
    }
end

report {
    name = "clemency",
    title = "Notice of Clemency",
    office = "Referee",
    draft = true,
    data = function()
        return { fugitives = blots.fugitives() }
    end,
}

on {
    name = "due",
    event = "due asked",
    run = function(): { Due }
        local due: { Due } = { call("offices.report_due", "Referee", "week", "blots") }
        for _, infraction in infractions.those(infractions.is_pending) do
            local office = infractions.investigator(infraction.Infracter)
            table.insert(
                due,
                call(
                    "offices.due",
                    office,
                    `investigate {infraction}`,
                    infraction.Noted + WEEK,
                    DRAFTS[office]
                ) :: Due
            )
        end
        local clemency = blots.clemency_due()
        if clemency then
            table.insert(
                due,
                call("offices.due", "Referee", "issue a Notice of Clemency", clemency, "clemency") :: Due
            )
        end
        return due
    end,
}

return {}
