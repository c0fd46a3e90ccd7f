--!strict

-- `method` is "AI-majority", which is a referendum on a proposal, "instant runoff" or "first-past-the-post".
export type Terms = {
    collector: string,
    method: string,
    options: { string },
    opened: Time,
    is_extended: boolean?,
    is_reminded: boolean?,
}
-- One of: an `option`; a `ranking`; `how` e follows a `voter` or a `role`; or `then`, if `when` holds, and otherwise `else`.
export type Ballot = { [string]: any }
-- `vote` is empty for PRESENT.
export type Row = { voter: Holder, strength: number, vote: { string }, remark: string? }
-- Each possible outcome is in `outcomes`: the collector breaks a tie. `stages` has every total that an option may have on the way.
export type Count = {
    rows: { Row },
    totals: { [string]: number },
    outcomes: { string },
    tally: string,
    stages: { [string]: { number } },
}

return {}
