// What `worksheet/form/homework.rs` makes of a notebook.

interface OpenedQuestion {
  id: string;
  worth: string;
  form: FormDescription;
  text: string;
  /** What the student wrote at this question outside its gap. */
  added: string[];
}

interface OpenedHomework {
  ticket: string;
  title: string;
  student: string;
  /** A digest of the student and their questions. */
  owner: string;
  intro: string;
  verdicts: boolean;
  questions: OpenedQuestion[];
}

interface GivenAnswer {
  id: string;
  text: string;
  /** What the page said of it, by media type. */
  response?: Record<string, string>;
}
