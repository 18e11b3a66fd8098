export interface PictureQueries {}

export interface PictureViews {}
