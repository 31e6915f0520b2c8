// Which field each field character belongs to. Every reader of fields pairs them by this rule.

/** Word nests fields no deeper. */
export const DEEPEST_FIELD = 20;

/** A field that has begun and not ended. */
export interface OpenField {
  /** Whether its separator is still to come. */
  isInCode: boolean;
  /** A `w:fldSimple` has no field characters, and ends where its element does. */
  readonly isSimple?: boolean;
  /** For a reader of both views at once, how its start is tracked. */
  readonly tracking?: string;
}

export class FieldStack<T extends OpenField> {
  /** `fields` began before the first part, outermost first. */
  constructor(private readonly fields: T[] = []) {}

  /** Outermost first. */
  get open(): T[] {
    return this.fields.slice(-DEEPEST_FIELD);
  }

  get innermost(): T | undefined {
    return this.fields.at(-1);
  }

  get depth(): number {
    return this.fields.length;
  }

  begin(field: T): T {
    this.fields.push(field);
    return field;
  }

  /**
   * Takes a later part of a complex field, and returns that field. A struck field and the one that replaces it may
   * overlap, so a part goes with one that is tracked as it is.
   */
  take(kind: string, tracking?: string): T | undefined {
    const isAlike = (field: T | undefined): boolean => !field?.isSimple && field?.tracking === tracking;
    const { innermost } = this;
    const field = isAlike(innermost)
      ? innermost
      : (this.open.findLast(isAlike) ?? this.open.findLast(({ isSimple }) => !isSimple));
    if (field && kind === "separate") field.isInCode = false;
    if (field && kind === "end") this.end(field);
    return field;
  }

  end(field: T): void {
    this.fields.splice(this.fields.lastIndexOf(field), 1);
  }
}
