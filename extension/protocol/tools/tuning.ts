export interface TuningQueries {}

export interface TuningViews {}
