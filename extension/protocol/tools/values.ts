export interface ValueQueries {}

export interface ValueViews {}
