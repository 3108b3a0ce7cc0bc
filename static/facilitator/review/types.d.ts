interface ReviewCard {
  id: string;
  text: string;
  share: "facilitator" | "group";
  starred: boolean;
  hidden: boolean;
  theme: string | null;
}

interface Theme {
  id: string;
  name: string;
  suggested: boolean;
}

interface ReviewQuestion {
  step: number;
  cards: ReviewCard[];
  themes: Theme[];
  words: { word: string; cards: string[] }[];
}
