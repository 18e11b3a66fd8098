/** Galmuri9, packed, deflated and in base 64. The build writes it, and leaves it empty for an export that needs none. */
declare const font: string;
export default font;
